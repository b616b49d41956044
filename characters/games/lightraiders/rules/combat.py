"""Opposed rolls between a character and an enemy. A tie goes to the defender."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product

CHARACTER_DIE = 10
ENEMY_DIE = 8


def attack_hits(character_face: int, weapon_rating: int, enemy_face: int, battle_ability: int) -> bool:
    return character_face + weapon_rating > enemy_face + battle_ability


def defence_holds(character_face: int, shield_of_faith: int, enemy_face: int, battle_ability: int) -> bool:
    return character_face + shield_of_faith >= enemy_face + battle_ability


def attack_chance(weapon_rating: int, battle_ability: int) -> Fraction:
    return _chance(attack_hits, weapon_rating, battle_ability)


def defence_chance(shield_of_faith: int, battle_ability: int) -> Fraction:
    """The chance that the enemy misses."""
    return _chance(defence_holds, shield_of_faith, battle_ability)


def _chance(rule: Callable[[int, int, int, int], bool], rating: int, battle_ability: int) -> Fraction:
    throws = list(product(range(1, CHARACTER_DIE + 1), range(1, ENEMY_DIE + 1)))
    return Fraction(sum(rule(ours, rating, theirs, battle_ability) for ours, theirs in throws), len(throws))
