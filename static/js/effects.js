// The conditions that bear on a roll, read from the chips of its roller. It mirrors `characters/effects/rules.py`.

import { all } from "./dom.js";

/** Those that are not left out. `bearer` is a foe's key, or undefined for the roller's own. */
export function keptEffects(form) {
  return all("[data-effect]:not(:checked)", form).map((chip) => {
    const { effect, amount, tests, bearer } = chip.dataset;
    const covers = (tested) => !tests || tests.split(",").some((each) => tested.includes(each));
    return { chip, bearer, covers, kind: effect, amount: Number(amount) };
  });
}

const amounts = (effects, kind) => effects.filter((each) => each.kind === kind).map((each) => each.amount);
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

export const addedDifficulty = (effects) => sum(amounts(effects, "difficulty"));

export function changedScore(score, effects) {
  const set = amounts(effects, "set");
  const added = (set.length ? Math.min(...set) : score) + sum(amounts(effects, "add"));
  return Math.max(0, Math.floor(added / 2 ** amounts(effects, "halve").length));
}
