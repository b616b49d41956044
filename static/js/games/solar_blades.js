// The die and the Difficulty of an Attribute Test, for the odds on its button. The server decides the roll itself.

import { all } from "../dom.js";
import { addedDifficulty, changedScore, keptEffects } from "../effects.js";
import { setOddsRule } from "../odds.js";

const EXTRA_SHOT = 2;
const TOP_SCORE = 20;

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

function changedOdds({ form, odds }, effects) {
  if (!effects.length) return odds;
  const byScore = JSON.parse(form.querySelector("[data-odds-by-score]").dataset.oddsByScore);
  return byScore[Math.min(odds.limit ?? TOP_SCORE, TOP_SCORE, changedScore(odds.score, effects))];
}

setOddsRule((roll) => {
  const { form, number, asked, target } = roll;
  // At a ship's station, a button may add its `own` Difficulty or the number in a `box`, and may halve the sum.
  const { tests = [], own = 0, box, halves } = roll.odds;
  const foe = target?.value ?? asked.askedTarget;
  const effects = keptEffects(form).filter((each) => (!each.bearer || each.bearer === foe) && each.covers(tests));
  const chosen = all("[data-die]:checked, [name=mode]:checked", form).map((input) => input.dataset.die ?? input.value);
  const difficulty = number("difficulty") + own + number(box) + powerfulOpponent(roll);
  const die = netDie([netDie(chosen), asked.askedDie]);
  const cancelled = die === "plain" && [...chosen, asked.askedDie].some((each) => each && each !== "plain");
  const extraShots = roll.odds.rapid ? number("extra_shots") : 0;
  return {
    mode: cancelled ? die : netDie([die, ...effects.map((each) => each.kind)]),
    added: addedDifficulty(effects) + EXTRA_SHOT * extraShots,
    odds: changedOdds(roll, effects),
    difficulty: halves || form.querySelector("[data-halves]:checked") ? Math.floor(difficulty / 2) : difficulty,
  };
});
