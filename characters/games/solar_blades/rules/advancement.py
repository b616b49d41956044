from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from characters.games.solar_blades.rules.archetypes import PRIMES, Archetype, Attribute
from characters.games.solar_blades.rules.d20 import D20

HIGHEST_SCORE = 18


def adventures_to_reach(level: int) -> int:
    """Further adventures from the Level before: 2, 3, 4, 5, 6, and from there two more each time."""
    if level < 2:
        return 0
    return level if level <= 6 else 2 * level - 6


def adventures_in_all(level: int) -> int:
    return sum(adventures_to_reach(each) for each in range(2, level + 1))


def vitality_per_level(archetype: str) -> int:
    return 2 if archetype == Archetype.TOUGH else 1


@dataclass(frozen=True)
class ImprovementRoll:
    attribute: Attribute
    face: int
    before: int
    after: int


@dataclass(frozen=True)
class Improvement:
    scores: dict[str, int]
    rolls: list[ImprovementRoll]


def rises(face: int, score: int) -> bool:
    return score < HIGHEST_SCORE and face > score


def _roll_order(archetype: str, chosen: str) -> list[Attribute]:
    return [Attribute(chosen), *PRIMES[Archetype(archetype)]]


def improve(scores: Mapping[str, int], archetype: str, chosen: str, draw: Callable[[int], int]) -> Improvement:
    improved, rolls = dict(scores), []
    for attribute in _roll_order(archetype, chosen):
        before = improved[attribute]
        if before == scores[attribute] and before < HIGHEST_SCORE:
            face = draw(20)
            improved[attribute] += rises(face, before)
            rolls.append(ImprovementRoll(attribute, face, before, improved[attribute]))
    return Improvement(improved, rolls)


def chance_per_roll(score: int, rolls: int = 1) -> Fraction:
    throws = list(product(D20, repeat=rolls))
    return Fraction(sum(any(rises(face, score) for face in throw) for throw in throws), len(throws))


def chance_to_rise(attribute: str, score: int, archetype: str, chosen: str) -> Fraction:
    return chance_per_roll(score, _roll_order(archetype, chosen).count(Attribute(attribute)))
