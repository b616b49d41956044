"""What a Lightraiders sheet offers to pin."""

from collections.abc import Iterator, Mapping
from typing import Any

from characters.favourites.offers import rating_favourites
from characters.games.lightraiders.models import Raider
from characters.rulebook import Favourite

CHECK = "lightraiders:check"


def favourites(raider: Raider, shown: Mapping[str, Any]) -> list[Favourite]:
    training, shield, odds = shown["training"], str(shown["shield"].value), shown["defence_odds"]
    return [
        *rating_favourites(raider, "Battle", training["at_hand"], "lightraiders:attack"),
        Favourite("defend", "Battle", "Defend", shield, "lightraiders:defend", (raider,), odds=odds, is_attack=True),
        *_runes(shown),
        *rating_favourites(raider, "Abilities", training["common"] + training["optional"], CHECK),
        *_scores(raider, shown),
        *rating_favourites(raider, "Armor", training["armor"], CHECK),
    ]


def _runes(shown: Mapping[str, Any]) -> Iterator[Favourite]:
    for each in shown["runes"]:
        detail = "Used today" if each.used else "Recite"
        yield Favourite(each, "WordRunes", each.name, detail, "lightraiders:recite", (each,), spent=bool(each.used))


def _scores(raider: Raider, shown: Mapping[str, Any]) -> Iterator[Favourite]:
    for each in shown["scores"]:
        name, detail, values = f"score-{each['code']}", str(each["value"]), {"code": each["code"]}
        yield Favourite(
            name, "Strengths", each["name"], detail, CHECK, (raider,), values, odds=each["odds"], is_check=True
        )
