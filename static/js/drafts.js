// Writing that is marked `data-draft` comes back whenever its form is opened, until it has been saved.

import { all, page } from "./dom.js";

export const draftKey = (form) => `draft-${page.seat}-${form.getAttribute("hx-post") ?? form.action}`;

// A form's fields are kept together, so that a note's old draft comes back with the version that it began from.
for (const form of new Set(all("[data-draft]").map((input) => input.form))) {
  const key = draftKey(form);
  const inputs = all("[data-draft]", form);
  const [served, draft] = [inputs.map((each) => each.value), JSON.parse(sessionStorage.getItem(key))];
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
