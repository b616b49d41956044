// For the odds on a button: a check goes by its DL, and an attack or a defence by the enemy's Battle Ability.

import { setOddsRule } from "../odds.js";

setOddsRule(({ form, number, target }) => {
  if (target) return { mode: "plain", difficulty: target.dataset.battleAbility };
  return { mode: "plain", difficulty: number(form.elements.battle_ability ? "battle_ability" : "difficulty") };
});
