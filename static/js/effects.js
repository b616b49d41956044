// The conditions that bear on a roll, read from the chips of its roller. It mirrors `characters/effects/rules.py`.

import { all } from "./dom.js";

/** Those that are not left out. `tests` says what is tested, and `foe` is the key of whom it is against. */
export function effectsOn(form, tests, foe) {
  return all("[data-effect]:not(:checked)", form)
    .map((chip) => chip.dataset)
    .filter((each) => !each.bearer || each.bearer === foe)
    .filter((each) => !each.tests || each.tests.split(",").some((test) => tests.includes(test)))
    .map((each) => ({ kind: each.effect, amount: Number(each.amount) }));
}

const amounts = (effects, kind) => effects.filter((each) => each.kind === kind).map((each) => each.amount);
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

export const addedDifficulty = (effects) => sum(amounts(effects, "difficulty"));

export function changedScore(score, effects) {
  const set = amounts(effects, "set");
  const added = (set.length ? Math.min(...set) : score) + sum(amounts(effects, "add"));
  return Math.max(0, Math.floor(added / 2 ** amounts(effects, "halve").length));
}
