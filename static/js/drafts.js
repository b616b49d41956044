// What has been typed outlives Back, a reload and a phone that discards a sleeping tab.
"use strict";

(() => {
  const { all, on } = Starledger;
  const keyOf = (form) => `draft-${document.body.dataset.seat}-${form.getAttribute("hx-post") ?? form.action}`;
  const load = (key) => JSON.parse(sessionStorage.getItem(key));

  // Writing, marked `data-draft`, comes back whenever its form is opened.
  // A form's fields are kept together, so that a note's old draft comes back with the version that it began from.
  for (const form of new Set(all("[data-draft]").map((input) => input.form))) {
    const key = keyOf(form);
    const inputs = all("[data-draft]", form);
    const [served, draft] = [inputs.map((each) => each.value), load(key)];
    const fill = (values) => values.forEach((value, place) => (inputs[place].value = value));
    const keep = () => sessionStorage.setItem(key, JSON.stringify(inputs.map((each) => each.value)));
    const notice = document.getElementById("draft-restored");
    // A form that was refused comes back holding the draft itself.
    if (inputs[0].dataset.draft === "sent") keep();
    else if (draft) {
      fill(draft);
      if (notice) notice.hidden = false;
    }
    form.addEventListener("input", keep);
    if (!notice) continue;
    form.addEventListener("submit", () => sessionStorage.setItem("sent-draft", key));
    notice.querySelector("button").addEventListener("click", () => {
      fill(served);
      sessionStorage.removeItem(key);
      notice.hidden = true;
    });
  }
  // Only the server knows that the save went through.
  if (location.hash === "#saved") {
    sessionStorage.removeItem(sessionStorage.getItem("sent-draft"));
    history.replaceState(null, "", location.pathname);
  }

  // Of any other form only the edits are kept, so that its other fields show what the server holds now.
  const PAGE_FORM = "main form[method=post]";
  const editsKey = (form) => `${keyOf(form)}-edits-${form.dataset.keepsEdits ?? ""}`;
  const fieldKey = (field) => (field.type === "checkbox" ? `${field.name}=${field.value}` : field.name);
  const isKept = (field) => field.matches("[name]:not([type=password], [type=file], [data-draft], [readonly], button)");

  function keepEdit(field) {
    if (!isKept(field)) return;
    const key = editsKey(field.form);
    const value = field.type === "checkbox" ? field.checked : field.value;
    sessionStorage.setItem(key, JSON.stringify({ ...load(key), [fieldKey(field)]: value }));
  }

  function restoreEdits(form) {
    const edits = load(editsKey(form)) ?? {};
    const fields = [...form.elements].filter((field) => isKept(field) && Object.hasOwn(edits, fieldKey(field)));
    for (const field of fields) {
      const value = edits[fieldKey(field)];
      if (field.type === "checkbox") field.checked = value;
      else if (field.type === "radio") field.checked = field.value === value;
      else field.value = value;
      field.closest("details")?.setAttribute("open", "");
    }
    return fields.length > 0;
  }

  const dropEdits = (form) => sessionStorage.removeItem(editsKey(form));
  on("input", `${PAGE_FORM}, dialog form`, (form, { target }) => keepEdit(target));
  Object.assign(Starledger, { restoreEdits, dropEdits });

  // A page's edits go when the answer to its form is a redirect.
  const isAnswer = "posted" in document.body.dataset;
  const isRevisit = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
  if (!isAnswer && !isRevisit) sessionStorage.removeItem(sessionStorage.getItem("submitted"));
  sessionStorage.removeItem("submitted");
  // A refused form or a preview becomes an ordinary visit, which Back and reload fetch without sending anything.
  if (isAnswer) history.replaceState(null, "");

  for (const form of all(PAGE_FORM)) {
    // Or the browser would fill in a form that has been saved, and invite saving it twice.
    form.setAttribute("autocomplete", "off");
    // The server may have filled a text box from a chosen file.
    if (isAnswer) all("textarea", form).forEach(keepEdit);
    else if (isRevisit || "keepsEdits" in form.dataset) restoreEdits(form);
    else dropEdits(form);
  }

  on("submit", PAGE_FORM, (form) => {
    // If no answer comes, the form is sent again with the same token.
    all("[name=tap]", form).forEach(keepEdit);
    sessionStorage.setItem("submitted", editsKey(form));
    // A browser that kept the page as it was would show values from before the save.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
  });
})();
