"""The smaller rules: creation, gear, Sanity, powers and the d6 rolls."""

from fractions import Fraction

from characters.games.solar_blades.rules.advancement import vitality_per_level
from characters.games.solar_blades.rules.archetypes import Attribute
from characters.games.solar_blades.rules.house import BOOK, HouseRules

STARTING_CREDITS = 2
MOST_LUCK = 5

SANITY_LOSS = {"weird": "1d3", "bizarre": "1d6-1", "terrible": "1d6", "mind-shattering": "2d6"}
UNARMED = "1d3"
WEAPON_ATTRIBUTES = {"melee": Attribute.PHYSIQUE, "shooting": Attribute.AGILITY}
WEAPONS = {
    "Small melee weapon": ("melee", "1d6-1"),
    "Medium melee weapon": ("melee", "1d6"),
    "Large melee weapon": ("melee", "1d6+1"),
    "Solar Blade": ("melee", "1d6!"),
    "Pistol": ("shooting", "1d6"),
    "Rifle": ("shooting", "1d6+1"),
}
LIGHT, MEDIUM, HEAVY = 1, 2, 3
ARMOURED_AGILITY = 13


def offered_vitality(physique: int, archetype: str, level: int, house: HouseRules = BOOK) -> int:
    levels = level + 1 - house.vitality_from_level
    return physique + house.extra_vitality + vitality_per_level(archetype, house) * levels


def agility_in_armour(agility: int, armour: int) -> int:
    return min(agility, ARMOURED_AGILITY) if armour >= MEDIUM else agility


def repair_difficulty(difficulty: int) -> int:
    return difficulty // 2


def power_cost(power_level: int, level: int) -> int:
    return max(0, power_level - level)


def d6_passes(face: int, score: int, modifier: int = 0) -> bool:
    """Luck, Durability and Credit Rolls."""
    return face + modifier <= score


def d6_chance(score: int, modifier: int = 0) -> Fraction:
    return Fraction(sum(d6_passes(face, score, modifier) for face in range(1, 7)), 6)
