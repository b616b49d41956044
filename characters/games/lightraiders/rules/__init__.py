"""The classic Lightraiders rules, as far as we know them."""

from characters.games.lightraiders.rules.checks import CHECK_DIE, Direction, Target, house_target
from characters.games.lightraiders.rules.combat import (
    CHARACTER_DIE,
    ENEMY_DIE,
    attack_chance,
    attack_hits,
    defence_chance,
    defence_holds,
)
from characters.games.lightraiders.rules.ratings import DEFAULT_RATINGS, Evidence, evidence_for
from characters.games.lightraiders.rules.scores import (
    CORE_SCORES,
    PHYSICAL_SCORES,
    ROLLED_SCORES,
    SCORE_DIE,
    STRENGTHS,
    grow,
    starting_scores,
)

__all__ = [
    "CHARACTER_DIE",
    "CHECK_DIE",
    "CORE_SCORES",
    "DEFAULT_RATINGS",
    "ENEMY_DIE",
    "PHYSICAL_SCORES",
    "ROLLED_SCORES",
    "SCORE_DIE",
    "STRENGTHS",
    "Direction",
    "Evidence",
    "Target",
    "attack_chance",
    "attack_hits",
    "defence_chance",
    "defence_holds",
    "evidence_for",
    "grow",
    "house_target",
    "starting_scores",
]
