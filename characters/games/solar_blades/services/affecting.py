"""Brings conditions into a d20 roll, and keeps on it what they did."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from characters.effects.lookup import EffectFact, facts_of, kept
from characters.effects.rules import Effect
from characters.games.solar_blades.rules.effects import terms_with
from rolls.dice_source import Throw
from rolls.models import Mode, Roll
from rolls.requests.models import Request


class Affected(TypedDict):
    """The effects that bore on a roll, the terms that it had without them, and those that it had with them."""

    effects: list[EffectFact]
    score: int
    modes: list[Literal["negative", "plain", "positive"]]
    added: int
    difficulty: int


class AffectedFacts(TypedDict, total=False):
    affected: Affected
    explained: list[str]
    """Further lines for the card."""


def throw_d20s(throw: Throw, mode: str) -> None:
    for _ in range(1 if mode == Mode.PLAIN else 2):
        throw.draw(20)


def note_effects(roll: Roll, bearing: Sequence[Effect], throw: Throw, score: int, mode: str, added: int) -> None:
    """`roll` has its terms with the effects. `score` and `mode` are those without."""
    if bearing:
        roll.detail["affected"] = {
            "effects": facts_of(bearing, throw.left_out),
            "score": score,
            "modes": [mode, roll.mode],
            "added": added,
            "difficulty": roll.difficulty or 0,
        }


def throw_with_effects(
    roll: Roll, throw: Throw, bearing: Sequence[Effect], *, cancelled: bool = False, limit: int | None = None
) -> None:
    """`roll` comes with its score, Difficulty and die as they are without conditions. `limit` caps the score."""
    score, unaided, mode = roll.score or 0, roll.difficulty or 0, roll.mode
    changed, difficulty, roll.mode = terms_with(score, unaided, mode, kept(bearing, throw.left_out), cancelled)
    if limit is not None:
        score, changed = min(score, limit), min(changed, limit)
    roll.score, roll.difficulty = changed, difficulty
    note_effects(roll, bearing, throw, score, mode, difficulty - unaided)
    throw_d20s(throw, roll.mode)


def unaffected(terms: Roll | Request) -> tuple[int, str]:
    """Its Difficulty and die without the conditions of its time, which a repeat must not count twice."""
    difficulty, mode = terms.difficulty or 0, terms.mode
    if affected := terms.detail.get("affected"):
        without, rolled = affected["modes"]
        return max(0, difficulty - affected["added"]), without if mode == rolled else mode
    return difficulty, mode
