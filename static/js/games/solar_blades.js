// The die and the Difficulty of an Attribute Test, for the odds on its button. The server decides the roll itself.

import { all } from "../dom.js";
import { setOddsRule } from "../odds.js";

// Positive and Negative Dice do not add up, and one of each cancel out.
function netDie(dice) {
  const [positive, negative] = [dice.includes("positive"), dice.includes("negative")];
  if (positive === negative) return "plain";
  return positive ? "positive" : "negative";
}

function powerfulOpponent({ form, number, target }) {
  if (target) return Number(target.dataset.powerful);
  return Math.max(0, number("hit_dice") - form.dataset.level);
}

setOddsRule((roll) => {
  const { form, number, asked } = roll;
  const chosen = all("[data-die]:checked, [name=mode]:checked", form).map((input) => input.dataset.die ?? input.value);
  const difficulty = number("difficulty") + powerfulOpponent(roll);
  return {
    mode: netDie([netDie(chosen), asked.askedDie]),
    difficulty: form.querySelector("[data-halves]:checked") ? Math.floor(difficulty / 2) : difficulty,
  };
});
