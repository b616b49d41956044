"""A library row in one line, for lists and previews."""

from collections.abc import Mapping
from typing import Any

from django.template.defaultfilters import pluralize

from characters.library.models import LibraryGear, LibraryOpponent
from characters.rulebook import Rulebook
from rolls.tables.models import RandomTable


def _attack(attack: Mapping[str, Any], game: Rulebook) -> str:
    words = f"{attack['name']} {attack.get('damage', '')}".strip()
    unusual = dict(game.attack_targets[1:]).get(attack.get("against", ""))
    return f"{words} against {unusual}" if unusual else words


def opponent_summary(opponent: LibraryOpponent, game: Rulebook) -> str:
    parts = [f"{game.rank} {opponent.rank}", f"{game.vitality} {opponent.vitality}"]
    if opponent.armour:
        parts.append(f"Armour {opponent.armour}")
    parts += [
        f"{kind.noun.capitalize()}: {opponent.traits[slug]['name']}"
        for slug, kind in game.foe_traits.items()
        if slug in opponent.traits
    ]
    return " · ".join(parts + [_attack(attack, game) for attack in opponent.attacks])


def gear_summary(gear: LibraryGear, game: Rulebook) -> str:
    parts = [f"{gear.damage} {gear.wielded}".strip()]
    numbers = {"Armour": gear.armour, "Load": gear.load, "Durability": gear.durability}
    parts += [f"{label} {number}" for label, number in numbers.items() if number]
    return " · ".join(filter(None, [*parts, gear.note]))


def table_summary(table: RandomTable, game: Rulebook) -> str:
    return f"{table.dice} · {len(table.rows)} result{pluralize(len(table.rows))}"
