// The page's one dialog. What has been entered in it goes only when it is saved, or closed with its own button.

import { all, on } from "./dom.js";
import { dropEdits, restoreEdits } from "./unsaved_edits.js";

const dialog = document.getElementById("dialog");
let isFilled = false;

function hint(text) {
  const line = dialog.querySelector("[data-dialog-hint]");
  line.textContent = text;
  line.scrollIntoView({ block: "nearest" });
}

document.addEventListener("htmx:afterSwap", ({ detail: { target, requestConfig, xhr } }) => {
  if (target !== dialog) return;
  if (!dialog.open) dialog.showModal();
  // A refused form comes back holding what was entered.
  isFilled = requestConfig.verb === "post" && xhr.status >= 400;
  if (!isFilled && all("form", dialog).filter(restoreEdits).length) {
    isFilled = true;
    hint("This is what you had not saved. Close (×) discards it.");
  }
  const empty = dialog.querySelector("form input[type=text]:not([value], [inputmode=numeric])[required]");
  (dialog.querySelector("[aria-invalid]") ?? empty ?? dialog.querySelector("[data-close]")).focus();
});

function stayOpen(event) {
  if (!isFilled) return;
  event.preventDefault();
  hint("This is not saved yet. Close (×) discards it.");
}

on("input", "dialog form", () => (isFilled = true));
// A browser lets a page refuse `cancel` only once in a row, but the key every time.
document.addEventListener("keydown", (event) => event.key === "Escape" && dialog.open && stayOpen(event));
dialog.addEventListener("cancel", stayOpen);
dialog.addEventListener("pointerdown", (event) => event.target === dialog && !isFilled && dialog.close());
on("click", "[data-close]", () => {
  all("form", dialog).forEach(dropEdits);
  dialog.close();
});
dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());
