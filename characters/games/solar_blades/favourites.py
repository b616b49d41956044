"""What a Solar Blades sheet offers to pin."""

from collections.abc import Iterator, Mapping
from typing import Any

from campaign.templatetags.starledger import percent
from characters.favourites.offers import rating_favourites
from characters.games.solar_blades.models import Hero
from characters.rulebook import Favourite


def favourites(hero: Hero, shown: Mapping[str, Any]) -> list[Favourite]:
    return [*_attacks(hero, shown), *_powers(shown), *_abilities(hero, shown), *_other_rolls(hero, shown)]


def _attacks(hero: Hero, shown: Mapping[str, Any]) -> Iterator[Favourite]:
    for each in shown["weapons"]:
        item = each["item"]
        subject, view, args = (item, "attack", (hero, item)) if item.key else ("unarmed", "unarmed", (hero,))
        view = f"solar_blades:{view}"
        yield Favourite(subject, "Attacks", item.name, each["damage"], view, args, odds=each["odds"], is_attack=True)
    if training := shown["training"]:
        yield from rating_favourites(hero, "Attacks", training["at_hand"], "solar_blades:trained_attack")


def _powers(shown: Mapping[str, Any]) -> Iterator[Favourite]:
    for each in shown["powers"]:
        detail, view = "Lost for the day" if each.lost else "Cast", "solar_blades:cast"
        yield Favourite(each, "Powers", each.name, detail, view, (each,), opens_dialog=True, spent=bool(each.lost))


def _abilities(hero: Hero, shown: Mapping[str, Any]) -> Iterator[Favourite]:
    group = "Abilities"
    for each, left in shown["abilities"]:
        name = f"ability-{each.code}"
        if each.uses:
            detail, view = f"{left} of {each.uses} left", "solar_blades:use_ability"
            yield Favourite(name, group, each.name, detail, view, (hero, each.code), spent=not left)
        elif each.code == "sense":
            values = {"attribute": "intellect", "purpose": each.name}
            yield Favourite(name, group, each.name, "Intellect", "solar_blades:test", (hero,), values)
    for each, uses, left in shown["talents"]:
        if uses:
            detail = f"{left} of {uses} left"
            yield Favourite(each, group, each.name, detail, "solar_blades:use_talent", (each,), spent=not left)
    if training := shown["training"]:
        yield from rating_favourites(
            hero, group, training["common"] + training["optional"], "solar_blades:test_ability"
        )


def _other_rolls(hero: Hero, shown: Mapping[str, Any]) -> Iterator[Favourite]:
    for name, label, detail, opens_dialog in (
        ("luck", "Luck Roll", percent(shown["luck_chance"]), False),
        ("recovery", "Recovery Roll", f"{shown['recovery']} Vitality", False),
        ("sanity", "Sanity test", f"Willpower {hero.willpower}", True),
        ("credits", "Credit Roll", f"Credits {hero.credits}", True),
    ):
        yield Favourite(name, "Other rolls", label, detail, f"solar_blades:{name}", (hero,), opens_dialog=opens_dialog)
