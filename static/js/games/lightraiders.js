// For the odds on a button: a check goes by its DL, and an attack or a defence by the enemy's Battle Ability.

import { all, on } from "../dom.js";
import { addedDifficulty, changedScore, keptEffects } from "../effects.js";
import { setOddsRule } from "../odds.js";

// What an enemy's attack and defence test. These and the sums below mirror `rules/effects.py`.
const ENEMY_ATTACK = ["Battle Ability", "all weapons"];
const ENEMY_DEFENCE = ["Battle Ability", "defence"];

function effectsWithSides(form) {
  return keptEffects(form).map((each) => {
    const { forBearer, against } = each.chip.closest("[data-against]").dataset;
    return {
      ...each,
      isFor: (figure) => forBearer !== undefined && each.bearer === figure,
      isAgainst: (figure, foe) => each.bearer === figure && against.split(" ").includes(foe),
    };
  });
}

/** Those that change our side of the roll, and the enemy's. Our own chips name no bearer. */
function sides({ form, odds, target, asked }) {
  const [effects, us, foe] = [effectsWithSides(form), undefined, target?.value ?? "none"];
  if (odds.roll === "check") {
    const resisted = document.querySelector(`[data-request="${asked.request}"] [data-resists]`)?.dataset.resists;
    return [effects.filter((each) => each.isFor(us) && each.covers([...odds.tests, resisted])), []];
  }
  const contest = (attacker, attack, defender, defence) => {
    const attacking = effects.filter((each) =>
      (each.isFor(attacker) || each.isAgainst(defender, foe)) && each.covers(attack)
    );
    return [
      attacking,
      effects.filter((each) => each.isFor(defender) && each.covers(defence) && !attacking.includes(each)),
    ];
  };
  return odds.roll === "attack"
    ? contest(us, odds.tests, foe, ENEMY_DEFENCE)
    : contest(foe, ENEMY_ATTACK, us, odds.tests).reverse();
}

function changedChance({ form, odds }, given, ours, theirs) {
  const rating = Math.max(0, changedScore(odds.score, ours) + addedDifficulty(theirs));
  const difficulty = Math.max(0, changedScore(given, theirs) + addedDifficulty(ours));
  const chances = JSON.parse(form.querySelector("[data-chances]").dataset.chances);
  if (odds.roll === "check" && chances.cells) return chances.cells[rating]?.[difficulty] ?? null;
  const byLead = chances[odds.roll] ?? chances.house;
  const level = (byLead.length - 1) / 2;
  return byLead[level + Math.max(-level, Math.min(level, rating - difficulty))];
}

setOddsRule((roll) => {
  const { form, number, target, asked, odds } = roll;
  const typed = number(form.elements.battle_ability ? "battle_ability" : "difficulty");
  const cell = { mode: "plain", difficulty: target ? target.dataset.battleAbility : typed };
  // A Battle Ability that the viewer does not know is below 0.
  const given = Number(asked.askedDifficulty ?? cell.difficulty);
  const [ours, theirs] = odds.roll && given >= 0 ? sides(roll) : [[], []];
  if (!ours.length && !theirs.length) return cell;
  return { ...cell, odds: { plain: {}, beyond: changedChance(roll, given, ours, theirs) } };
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
