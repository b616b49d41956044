"""What conditions and rapid fire do to a d20 roll."""

from collections.abc import Mapping, Sequence
from typing import Any

from characters.effects import rules as effects
from characters.effects.rules import Effect
from characters.games.solar_blades.rules.d20 import net_mode

ATTACKS, POWERS = "attacks", "powers"
SHOOTING, SHIELD = "shooting", "shield"
TESTS = ("Physique", "Agility", "Intellect", "Willpower", ATTACKS, "melee", SHOOTING, POWERS)
EXTRA_SHOT = 2
MOST_EXTRA_SHOTS = 9


def tested_by(facts: Mapping[str, Any]) -> list[str]:
    """The words by which a condition can pick out a character's test that has these facts."""
    words = [facts.get("attribute", "").capitalize(), facts.get("code"), facts.get("wielded"), facts.get("task")]
    if "weapon" in facts:
        words.append(ATTACKS)
    if "power_level" in facts:
        words.append(POWERS)
    return [each for each in words if each]


def die_with(mode: str, bearing: Sequence[Effect], cancelled: bool = False) -> str:
    """`cancelled` says that `mode` is plain because the roll has a die of each kind already."""
    return "plain" if cancelled else net_mode(mode, *effects.dice(bearing))


def terms_with(
    score: int, difficulty: int, mode: str, bearing: Sequence[Effect], cancelled: bool = False
) -> tuple[int, int, str]:
    difficulty = max(0, difficulty + effects.added_difficulty(bearing))
    return effects.changed_score(score, bearing), difficulty, die_with(mode, bearing, cancelled)


def bonus_change(own_score: int, bearing: Sequence[Effect]) -> int:
    """An opponent against a character has no Difficulty and no score, so changes to either move its bonus."""
    return effects.changed_score(own_score, bearing) - own_score - effects.added_difficulty(bearing)
