"""Solar Blades & Cosmic Spells as pure functions."""

from characters.games.solar_blades.rules.advancement import (
    Improvement,
    adventures_in_all,
    adventures_to_reach,
    chance_to_rise,
    improve,
    vitality_per_level,
)
from characters.games.solar_blades.rules.archetypes import Archetype, Attribute
from characters.games.solar_blades.rules.d20 import best_face, outcome, powerful_opponent, worst_face
from characters.games.solar_blades.rules.house import BOOK, HouseRules
from characters.games.solar_blades.rules.vehicles import piloting_score, vehicle_damage

__all__ = [
    "BOOK",
    "Archetype",
    "Attribute",
    "HouseRules",
    "Improvement",
    "adventures_in_all",
    "adventures_to_reach",
    "best_face",
    "chance_to_rise",
    "improve",
    "outcome",
    "piloting_score",
    "powerful_opponent",
    "vehicle_damage",
    "vitality_per_level",
    "worst_face",
]
