"""Solar Blades & Cosmic Spells as pure functions."""

from characters.games.solar_blades.rules.advancement import (
    Improvement,
    adventures_in_all,
    adventures_to_reach,
    chance_to_rise,
    improve,
    vitality_per_level,
)
from characters.games.solar_blades.rules.archetypes import PRIMES, Archetype, Attribute
from characters.games.solar_blades.rules.d20 import best_face, outcome, powerful_opponent, worst_face

__all__ = [
    "PRIMES",
    "Archetype",
    "Attribute",
    "Improvement",
    "adventures_in_all",
    "adventures_to_reach",
    "best_face",
    "chance_to_rise",
    "improve",
    "outcome",
    "powerful_opponent",
    "vitality_per_level",
    "worst_face",
]
