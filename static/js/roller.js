// The controls around a roll: its target and real dice.

import { all, on, page } from "./dom.js";
import { setExpanded } from "./forms.js";
import { showAllOdds, showOdds } from "./odds.js";

const TARGET_KEY = `target-${page.seat}-${location.pathname}`;

// The target stays chosen through live updates and reloads, until it falls.
function restoreTarget() {
  const targets = all("[type=radio][name=target][data-keep]");
  const kept = targets.find((each) => each.value === sessionStorage.getItem(TARGET_KEY));
  if (!kept) sessionStorage.removeItem(TARGET_KEY);
  if (!targets.length) return;
  // A page may have several rollers, which share the target.
  for (const form of new Set(targets.map((each) => each.form))) {
    const own = targets.filter((each) => each.form === form);
    (own.find((each) => each.value === kept?.value) ?? own[0]).checked = true;
  }
  showAllOdds();
}

const WITH_CHIPS = "[data-roller], .prompt[data-request]";
const effectChips = () => all(`:is(${WITH_CHIPS}) [name=left_out]`);

/** A request is answered by its own button or by the lit score. A real die counts in the boxes of either. */
export function addRequestAnswer({ elt, formData, headers }) {
  const { request } = elt.dataset;
  if (!request || !elt.matches("form, [data-lit]")) return;
  headers["X-Answers"] = request;
  const forms = all(`[data-request="${request}"]`).map((each) => each.closest("form"));
  const faces = forms.flatMap((form) => all("[name=faces]", form)).map((box) => box.value);
  formData.set("faces", faces.join(" "));
  for (const chip of forms.flatMap((form) => all("[name=left_out]:checked", form))) {
    formData.append("left_out", chip.value);
  }
}

/** Returns whether that changed anything. */
function resetField(field) {
  const isTick = field.matches("[type=radio], [type=checkbox]");
  let [property, initial] = isTick ? ["checked", field.defaultChecked] : ["value", field.defaultValue];
  if (field.matches("select")) [property, initial] = ["selectedIndex", 0];
  if (field[property] === initial) return false;
  field[property] = initial;
  return true;
}

// Difficulty and die go back to plain after a roll. A message that has been typed since then stays.
function reset(form, sentText) {
  const fields = all("input:not([data-keep]), select:not([data-keep])", form);
  const changed = fields.filter((field) => field.name !== "text" || field.value === sentText).filter(resetField);
  if (changed.length) form.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("starledger:acted", ({ detail: { element, form, text, rolled } }) => {
  if (rolled && form?.matches("[data-roller], [data-resets]") && !element.closest(".card")) reset(form, text);
  if (element.matches(".prompt")) { for (const box of all("[data-roller] [name=faces]")) box.value = ""; }
  const usedChips = rolled && form?.matches(WITH_CHIPS) && !element.closest(".card");
  if (usedChips && effectChips().filter(resetField).length) showAllOdds();
});

// An answer heeds the chips of both its prompt and its roller, so the odds are right only if they agree.
on("input", `:is(${WITH_CHIPS}) [name=left_out]`, (chip) => {
  for (const each of effectChips()) if (each.value === chip.value) each.checked = chip.checked;
  showAllOdds();
});

on("change", "[name=target][data-keep]", (target) => {
  sessionStorage.setItem(TARGET_KEY, target.value);
  restoreTarget();
});
on("submit", "form[data-roller]", (form, event) => event.target === form && event.preventDefault());

on("click", "[data-ticks]", (button) => {
  const box = button.form.elements[button.dataset.ticks];
  box.checked = true;
  setExpanded(box.closest("[data-toggled]"), true);
  showOdds(button.form);
  button.form.scrollIntoView({ block: "start" });
});

document.addEventListener("starledger:updated", restoreTarget);
addEventListener("pageshow", restoreTarget);
restoreTarget();
