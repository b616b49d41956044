// For the odds on a button: a check goes by its DL, and an attack or a defence by the enemy's Battle Ability.

import { all, on } from "../dom.js";
import { setOddsRule } from "../odds.js";

setOddsRule(({ form, number, target }) => {
  if (target) return { mode: "plain", difficulty: target.dataset.battleAbility };
  return { mode: "plain", difficulty: number(form.elements.battle_ability ? "battle_ability" : "difficulty") };
});

// Typing the Success Grid: Enter goes on to the next cell, and the arrows go up and down.
on("keydown", ".grid-row input", (cell, event) => {
  const cellsOf = (part) => all(".grid-row [type=text]", part);
  const width = cell.closest(".grid-row").querySelectorAll("[type=text]").length;
  const step = { Enter: event.shiftKey ? -1 : 1, ArrowDown: width, ArrowUp: -width }[event.key];
  if (!step) return;
  event.preventDefault();
  const cells = cellsOf(cell.form).filter((each) => !each.closest("details:not([open])"));
  const next = cells[cells.indexOf(cell) + step];
  if (next) next.focus();
  else if (step === 1) cell.form.querySelector("[type=submit]").focus();
});

on("click", "[data-untick]", (button) => all("[type=checkbox]:checked", button.form).forEach((box) => box.click()));
