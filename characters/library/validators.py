"""What the library's columns may hold, whether typed, uploaded or imported."""

from functools import lru_cache
from typing import Any

from django.core.exceptions import ValidationError

from campaign.models.base import MAX_NAME
from characters.combat.models import MAX_ATTACKS
from rolls import dice

MAX_VITALITY = 999
ATTACK_LENGTHS = {"name": MAX_NAME, "damage": 100, "against": 30}


@lru_cache(maxsize=256)
def kept_dice(text: str) -> str:
    try:
        return dice.to_keep(text) if text else ""
    except dice.DiceError as error:
        raise ValidationError(f"“{text[:MAX_NAME]}” cannot be rolled. {error}") from None


@lru_cache(maxsize=256)
def kept_vitality(text: str) -> str:
    """A number, or dice with no words after them."""
    kept = kept_dice(text)
    if not kept or "[" in kept:
        raise ValidationError(f"“{text[:MAX_NAME]}” is not a number such as 8, or dice such as 2d6+1.")
    if not 1 <= dice.maximum(kept) <= MAX_VITALITY:
        raise ValidationError(f"“{text}” must come to between 1 and {MAX_VITALITY}.")
    return kept


def validate_dice(text: str) -> None:
    kept_dice(text)


def validate_vitality(text: str) -> None:
    kept_vitality(text)


def validate_attacks(attacks: Any) -> None:
    if not isinstance(attacks, list) or len(attacks) > MAX_ATTACKS:
        raise ValidationError(f"An opponent can have up to {MAX_ATTACKS} attacks.")
    for attack in attacks:
        if not isinstance(attack, dict) or not attack.get("name") or attack.keys() - ATTACK_LENGTHS.keys():
            raise ValidationError("An attack has a name, its damage and what it is against.")
        for part, text in attack.items():
            if not isinstance(text, str) or len(text) > ATTACK_LENGTHS[part]:
                raise ValidationError(f"An attack's {part} is text of up to {ATTACK_LENGTHS[part]} characters.")
        kept_dice(attack.get("damage", ""))


def validate_traits(traits: Any) -> None:
    """Their shape. The game says which there are."""
    if not isinstance(traits, dict) or not all(type(each) in (int, dict) for each in traits.values()):
        raise ValidationError("Each must be a whole number or an object, by name.")
