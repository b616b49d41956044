// What has been typed in a form outlives Back, a reload and a phone that discards a sleeping tab.
// Only the edits are kept, so that the other fields show what the server holds now.

import { all, announce, on, page } from "./dom.js";
import { draftKey } from "./drafts.js";

const PAGE_FORM = "main form[method=post]";
const load = (key) => JSON.parse(sessionStorage.getItem(key));
const editsKey = (form) => `${draftKey(form)}-edits-${form.dataset.keepsEdits ?? ""}`;
const fieldKey = (field) => (field.type === "checkbox" ? `${field.name}=${field.value}` : field.name);
const isKept = (field) => field.matches("[name]:not([type=password], [type=file], [data-draft], [readonly], button)");

function keepEdit(field) {
  if (!isKept(field)) return;
  const key = editsKey(field.form);
  const value = field.type === "checkbox" ? field.checked : field.value;
  sessionStorage.setItem(key, JSON.stringify({ ...load(key), [fieldKey(field)]: value }));
}

export function restoreEdits(form) {
  const edits = load(editsKey(form)) ?? {};
  const fields = [...form.elements].filter((field) => isKept(field) && Object.hasOwn(edits, fieldKey(field)));
  for (const field of fields) {
    const value = edits[fieldKey(field)];
    if (field.type === "checkbox") field.checked = value;
    else if (field.type === "radio") field.checked = field.value === value;
    else field.value = value;
    field.closest("details")?.setAttribute("open", "");
  }
  if (fields.length) announce("updated");
  return fields.length > 0;
}

export const dropEdits = (form) => sessionStorage.removeItem(editsKey(form));

on("input", `${PAGE_FORM}, dialog form`, (form, { target }) => keepEdit(target));

// A page's edits go when the answer to its form is a redirect.
const isAnswer = "posted" in page;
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
});
