// Shows each button's chance before the roll. The server works out every chance by the real rule, and gives the
// button a table of them. The game's script in `games/` says which cell of it applies.

import { all, on, setText } from "./dom.js";

let findCell;

/** `rule(roll)` gets what `describeRoll` gives, and returns the `mode` and `difficulty` to look up.
 * Effects may make it return a Difficulty that is `added` even to a request's, and other `odds`. */
export function setOddsRule(rule) {
  findCell = rule;
  showAllOdds();
}

function describeRoll(form, button) {
  return {
    form,
    // Its chances by die and Difficulty. Where effects can bear on it, also its `score` and what it `tests`.
    odds: JSON.parse(button.dataset.odds),
    // NaN if the box holds something else.
    number: (name) => Math.max(0, Math.trunc(form.elements[name]?.value ?? 0)),
    // The radio button of the opponent that it is aimed at, if there is one.
    target: "targeted" in button.dataset ? form.querySelector("[name=target]:checked:not([value=''])") : null,
    // The terms of the request that it would answer, if there is one.
    asked: "lit" in button.dataset ? button.dataset : {},
  };
}

function chanceText(form, button) {
  const roll = describeRoll(form, button);
  const cell = findCell(roll);
  // A request sets its own Difficulty, which is empty if it is hidden.
  const given = roll.asked.askedDifficulty ?? cell.difficulty;
  if (given === "" || Number.isNaN(given)) return "";
  const difficulty = cell.added ? Math.max(0, Number(given) + cell.added) : given;
  const { [cell.mode]: chances, beyond = 0 } = cell.odds ?? roll.odds;
  const chance = difficulty in chances ? chances[difficulty] : beyond;
  return chance === null ? "" : `${chance}%`;
}

export function showOdds(form) {
  if (!findCell) return;
  for (const button of all("[data-odds]", form)) {
    setText(button.querySelector("[data-chance]"), chanceText(form, button));
    // A pinned weapon is far from the list of targets, so it names the chosen one.
    const aim = button.querySelector("[data-aim]");
    const target = aim && describeRoll(form, button).target;
    if (aim) setText(aim, target ? `at ${target.dataset.name}` : "");
  }
}

// A request's prompt has a chance for each way of leaving effects out, as `Prompt.chances` orders them.
function showPromptOdds(form) {
  const shown = form.querySelector("[data-chances]");
  if (!shown) return;
  const place = all("[name=left_out]", form).reduce((sum, box, bit) => sum + (box.checked ? 2 ** bit : 0), 0);
  const chance = shown.dataset.chances.split(" ")[place];
  if (chance) setText(shown, chance);
  shown.hidden = place > 0 && !chance;
}

export function showAllOdds() {
  all("form[data-roller]").forEach(showOdds);
  all("form.prompt").forEach(showPromptOdds);
}

on("input", "form[data-roller]", showOdds);
on("input", "form.prompt", showPromptOdds);
