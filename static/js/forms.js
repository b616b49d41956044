// Small conveniences in forms.

import { all, on } from "./dom.js";

// data-only-if="name=value" or "name!=value" hides a field that does not apply.
function showWhatApplies() {
  for (const input of all("[data-only-if]")) {
    const [, name, not, value] = input.dataset.onlyIf.match(/^(\w+)(!?)=(.*)$/);
    const applies = (input.form.elements[name].value === value) !== Boolean(not);
    input.closest(".field").hidden = !applies && !input.hasAttribute("aria-invalid");
  }
}

export function setExpanded(part, open) {
  part.hidden = !open;
  document.querySelector(`[data-toggles="${part.id}"]`).setAttribute("aria-expanded", open);
}

on("change", "form", showWhatApplies);
on("click", "[data-toggles]", (button) => {
  const part = document.getElementById(button.dataset.toggles);
  setExpanded(part, part.hidden);
  // Someone who rolls real dice wants their boxes open all evening.
  sessionStorage.setItem(`open-${part.id}`, !part.hidden);
});
for (const part of all("[data-toggled]")) {
  if (sessionStorage.getItem(`open-${part.id}`) === "true") setExpanded(part, true);
}
on("click", "[data-back]", () => history.back());
on("click", "[data-print]", () => print());

on("click", "[data-move]", (button) => {
  const row = button.closest("li");
  if (button.dataset.move === "up") {
    row.previousElementSibling?.before(row);
  } else {
    row.classList.remove("placed");
    const last = all(".placed", row.parentElement).at(-1);
    if (last) last.after(row);
    else row.parentElement.prepend(row);
    row.classList.add("placed");
  }
  button.focus();
  row.dispatchEvent(new Event("input", { bubbles: true }));
});

// Plain http has no clipboard API.
on("click", "[data-copy]", (button) => {
  button.parentElement.querySelector("input, textarea").select();
  if (document.execCommand("copy")) button.textContent = "Copied";
});

for (const select of all("select[data-local-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (select.value === "UTC" && [...select.options].some((option) => option.value === zone)) select.value = zone;
}

// On a phone, the field that was refused may be far down the page.
document.querySelector("main [aria-invalid]")?.focus();

document.addEventListener("starledger:updated", showWhatApplies);
showWhatApplies();
