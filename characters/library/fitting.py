"""Opponents and gear made fit for a game. What the game has no use for is kept in words."""

from typing import Any, cast

from django.core.exceptions import ValidationError

from campaign.library_kinds import Values
from campaign.models.base import MAX_PHRASE, MAX_TEXT
from characters.combat.traits import columns_of
from characters.rulebook import HoldingKind, Rulebook

GEAR_STATS = ("load", "durability", "armour", "wielded", "damage")


def gear_fields(game: Rulebook) -> dict[str, Any]:
    """The form fields for those of an item's stats that the game uses."""
    fields = game.holding_kinds["item"].form.base_fields
    return {name: fields[name] for name in GEAR_STATS if name in fields}


def weapon_kinds(game: Rulebook) -> dict[str, str]:
    field = gear_fields(game).get("wielded")
    return {value: label for value, label in field.choices if value} if field else {}


def _with_words(text: str, words: list[str], limit: int) -> str:
    whole = " · ".join(filter(None, [text, *words]))
    if len(whole) > limit:
        raise ValidationError(f"Its notes have no room for {', '.join(words)}, which this game does not use.")
    return whole


def _check_trait(kind: HoldingKind, values: Values) -> None:
    columns = columns_of(kind.model)
    if values.keys() != set(columns):
        raise ValidationError(f"Its {kind.noun} must have exactly these columns: {', '.join(columns)}.")
    for name, value in values.items():
        stat, field = kind.model.stats[name], cast(Any, kind.model._meta.get_field(name))
        if stat.is_text:
            fits = isinstance(value, str) and (value.strip() or field.blank) and len(value) <= field.max_length
        else:
            fits = type(value) is int and stat.low <= value <= stat.high
        if not fits:
            raise ValidationError(f"Its {kind.noun} has a faulty “{name}”.")


def fit_opponent(values: Values, game: Rulebook) -> Values:
    values, unused, targets = dict(values), [], dict(game.attack_targets)
    if values.get("armour") and not game.opponents_wear_armour:
        unused.append(f"Armour {values['armour']}")
        values["armour"] = 0
    for slug, trait in values.get("traits", {}).items():
        if not isinstance(trait, dict):
            raise ValidationError("Each of its traits must be an object.")
        if slug in game.foe_traits:
            _check_trait(game.foe_traits[slug], trait)
        else:
            unused.append(f"{slug.capitalize()}: {', '.join(f'{name} {value}' for name, value in trait.items())}")
            values["traits"] = {name: each for name, each in values["traits"].items() if name != slug}
    if "attacks" in values:
        attacks = [{"name": "", "damage": "", "against": ""} | attack for attack in values["attacks"]]
        usual = next(iter(targets), "")
        values["attacks"] = [each if each["against"] in targets else each | {"against": usual} for each in attacks]
    if unused:
        values["notes"] = _with_words(values.get("notes", ""), unused, MAX_TEXT)
    return values


def fit_gear(values: Values, game: Rulebook) -> Values:
    values, used = dict(values), gear_fields(game)
    if "wielded" in used and values.get("wielded") and values["wielded"] not in weapon_kinds(game):
        raise ValidationError(f"“{values['wielded']}” is no kind of weapon. Use {' or '.join(weapon_kinds(game))}.")
    if unused := [name for name in GEAR_STATS if name not in used and values.get(name)]:
        words = [values[name] if name == "wielded" else f"{name.capitalize()} {values[name]}" for name in unused]
        values["note"] = _with_words(values.get("note", ""), words, MAX_PHRASE)
        values |= {name: "" if isinstance(values[name], str) else 0 for name in unused}
    return values


def opponents_warning(source: Rulebook, game: Rulebook) -> str:
    return f"Each opponent's {source.rank} becomes its {game.rank}, unconverted. Check the numbers before a fight."


def gear_warning(source: Rulebook, game: Rulebook) -> str:
    if gear_fields(source).keys() - gear_fields(game).keys():
        return "Numbers that gear does not have in this game go into its note."
    return ""
