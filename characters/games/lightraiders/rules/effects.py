"""How conditions change a check or a contest. An effect stores what it is for as words, or as ratings' codes."""

from collections.abc import Sequence

from characters.effects.rules import Effect, added_difficulty, changed_score
from characters.games.lightraiders.rules.scores import CORE_SCORES

CHECKS = "all checks"
WEAPONS = "all weapons"
DEFENCE = "defence"
RESISTING = "resisting "
RECITED = -2
"""What the matching WordRune adds to the DL of a sin enchantment."""


def word_for(code: str) -> str:
    """A core score cannot be renamed, so it goes by its name."""
    return CORE_SCORES.get(code, code)


def resisting(enchantment: str) -> str:
    return RESISTING + enchantment.replace(",", "")


def in_check(code: str, *, is_weapon: bool = False, enchantment: str = "") -> list[str]:
    tested = [word_for(code), CHECKS]
    if is_weapon:
        tested.append(WEAPONS)
    if enchantment:
        tested.append(resisting(enchantment))
    return tested


def in_attack(code: str) -> list[str]:
    return [code, WEAPONS]


def in_defence(code: str) -> list[str]:
    return [code, DEFENCE]


def changed_terms(
    rating: int, difficulty: int, ours: Sequence[Effect], theirs: Sequence[Effect] = ()
) -> tuple[int, int]:
    """A rating, and a DL or a Battle Ability. In a contest, each side's number is the other's Difficulty."""
    return (
        max(0, changed_score(rating, ours) + added_difficulty(theirs)),
        max(0, changed_score(difficulty, theirs) + added_difficulty(ours)),
    )
