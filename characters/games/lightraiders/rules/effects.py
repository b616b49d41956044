"""How conditions change a check or a contest. An effect names what it is for in words, which are stored and shown."""

from collections.abc import Sequence

from characters.effects.rules import Effect, added_difficulty, changed_score

CHECKS = "all checks"
WEAPONS = "all weapons"
DEFENCE = "defence"
RESISTING = "resisting "
RECITED = -2
"""What the matching WordRune adds to the DL of a sin enchantment."""


def word_for(name: str) -> str:
    return name.replace(",", "")


def resisting(enchantment: str) -> str:
    return RESISTING + word_for(enchantment)


def in_check(name: str, *, is_weapon: bool = False, enchantment: str = "") -> list[str]:
    tested = [word_for(name), CHECKS]
    if is_weapon:
        tested.append(WEAPONS)
    if enchantment:
        tested.append(resisting(enchantment))
    return tested


def in_attack(rating: str) -> list[str]:
    return [word_for(rating), WEAPONS]


def in_defence(rating: str) -> list[str]:
    return [word_for(rating), DEFENCE]


def changed_terms(
    rating: int, difficulty: int, ours: Sequence[Effect], theirs: Sequence[Effect] = ()
) -> tuple[int, int]:
    """A rating, and a DL or a Battle Ability. In a contest, each side's number is the other's Difficulty."""
    return (
        max(0, changed_score(rating, ours) + added_difficulty(theirs)),
        max(0, changed_score(difficulty, theirs) + added_difficulty(ours)),
    )
