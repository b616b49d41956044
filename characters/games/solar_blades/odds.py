"""The chances that a d20 button carries, for `static/js/games/solar_blades.js` to look up."""

from collections.abc import Iterable
from functools import lru_cache

from campaign.templatetags.starledger import as_json, percent, whole_percent
from characters.effects.rules import Effect, possible_scores
from characters.games.solar_blades.rules.d20 import Judge, chance, outcome
from rolls.models import Mode

# Any higher score has the same odds.
TOP_SCORE = 20


@lru_cache(maxsize=256)
def chance_table(score: int, judge: Judge = outcome) -> dict[str, list[int]]:
    """Percentages by die and Difficulty. It stops where the Difficulty reaches the score, as nothing passes there."""
    difficulties = range(min(score, TOP_SCORE))
    return {mode: [whole_percent(float(chance(score, d, mode, judge))) for d in difficulties] for mode in Mode.values}


@lru_cache(maxsize=128)
def odds(score: int) -> dict[str, str]:
    """For a button that tests `score`, with no effects."""
    return {"plain": percent(float(chance(score, 0))), "table": as_json(chance_table(score))}


def tables_by_score(
    scores: Iterable[int], effects: Iterable[Effect], judge: Judge = outcome, limit: int = TOP_SCORE
) -> str:
    """A table for each score that the effects can make of these."""
    reached = {min(each, limit) for each in possible_scores(scores, effects)}
    return as_json({each: chance_table(each, judge) for each in reached})
