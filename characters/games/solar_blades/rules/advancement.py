from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from characters.games.solar_blades.rules.archetypes import Attribute
from characters.games.solar_blades.rules.d20 import D20
from characters.games.solar_blades.rules.house import BOOK, HIGHEST_SCORE, HouseRules


def adventures_to_reach(level: int, house: HouseRules = BOOK) -> int:
    """Further adventures from the Level before. Past the table's end, each Level takes a step more than the last."""
    if level < 2:
        return 0
    beyond = level - 1 - len(house.level_steps)
    return house.level_steps[-1] + beyond * house.later_step if beyond > 0 else house.level_steps[level - 2]


def adventures_in_all(level: int, house: HouseRules = BOOK) -> int:
    return sum(adventures_to_reach(each, house) for each in range(2, level + 1))


def paid_after_move(paid: int, level: int, new_level: int, house: HouseRules = BOOK) -> int:
    """The adventures that a character's Levels account for, once it goes from one Level to another."""
    if new_level <= 1:
        return 0
    return max(new_level - 1, paid + adventures_in_all(new_level, house) - adventures_in_all(level, house))


def vitality_per_level(archetype: str, house: HouseRules = BOOK) -> int:
    return house.archetypes[archetype].vitality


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


def rises(face: int, score: int, cap: int = HIGHEST_SCORE) -> bool:
    return score < cap and face > score


def _roll_order(archetype: str, chosen: str, house: HouseRules) -> list[Attribute]:
    primes = house.archetypes[archetype].primes
    return [Attribute(chosen), *(each for each in primes if house.prime_rolls_again or each != chosen)]


def improve(
    scores: Mapping[str, int], archetype: str, chosen: str, draw: Callable[[int], int], house: HouseRules = BOOK
) -> Improvement:
    improved, rolls = dict(scores), []
    for attribute in _roll_order(archetype, chosen, house):
        before = improved[attribute]
        if before == scores[attribute] and before < house.highest_score:
            face = draw(20)
            improved[attribute] += rises(face, before, house.highest_score)
            rolls.append(ImprovementRoll(attribute, face, before, improved[attribute]))
    return Improvement(improved, rolls)


def chance_per_roll(score: int, rolls: int = 1, cap: int = HIGHEST_SCORE) -> Fraction:
    throws = list(product(D20, repeat=rolls))
    return Fraction(sum(any(rises(face, score, cap) for face in throw) for throw in throws), len(throws))


def chance_to_rise(attribute: str, score: int, archetype: str, chosen: str, house: HouseRules = BOOK) -> Fraction:
    rolls = _roll_order(archetype, chosen, house).count(Attribute(attribute))
    return chance_per_roll(score, rolls, house.highest_score)
