"""A bestiary as a spreadsheet, read and written."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from django.core.exceptions import ValidationError

from campaign.library_kinds import Values
from campaign.spreadsheets.columns import Columns
from characters.combat.models import MAX_ATTACKS
from characters.library.kinds import OPPONENTS
from characters.library.models import LibraryOpponent
from characters.library.spreadsheets.attacks import attacks_in, one_attack
from characters.library.spreadsheets.reading import Cells, Sheet, notes_with, read_rows, whole_number
from characters.library.validators import kept_vitality
from characters.rulebook import Rulebook

NUMBERS = range(1, MAX_ATTACKS + 1)
EXTRAS = {
    "Description": [],
    "Special": ["Abilities", "Special abilities", "Traits", "Powers"],
    "Move": ["Movement", "Speed", "MV"],
    "Morale": ["ML"],
    "Treasure": ["Loot"],
}
AVERAGE_AND_DICE = re.compile(r"\d+ ?\((\d*d[^()]+)\)|(\d*d[^()]+?) ?\(\d+\)", re.IGNORECASE)
PER_RANK = r"^([1-9]\d?)?(?:[dD]([1-9]\d?))?$"


def _columns(game: Rulebook) -> Columns:
    spellings = {
        "Name": ["Opponent", "Monster", "Creature", "Enemy", "Foe", "NPC"],
        game.rank: ["Rank", *game.rank_headings],
        game.vitality: ["Vitality", "Vit", "HP", "Hit points", "Health", "PV"],
        "Armour": ["Armor", "DR", "Damage reduction"],
        "Attacks": ["Attack", "Atk", "Weapon", "Weapons"],
        "Damage": ["Dmg", "Damage dice"],
        "Notes": ["Note", "Comments"],
    }
    for number in NUMBERS:
        spellings[f"Attack {number}"] = [f"Atk {number}", f"Weapon {number}"]
        spellings[f"Damage {number}"] = [f"Dmg {number}", f"Attack {number} damage"]
        if game.attack_targets:
            spellings |= {"Against": ["Vs"], f"Against {number}": [f"Vs {number}"]}
    return Columns(spellings | EXTRAS, ["Name", game.rank])


def _vitality(cell: str, rank: int, per_rank: str, game: Rulebook) -> str:
    if found := AVERAGE_AND_DICE.fullmatch(cell):
        cell = found[1] or found[2]
    if not cell and per_rank and (each := re.match(PER_RANK, per_rank)):
        times = max(rank, 1) * int(each[1] or 1)
        cell = f"{times}d{each[2]}" if each[2] else str(times)
    if not cell:
        raise ValidationError(f"The {game.vitality} is missing. Fill it in, or say below what each {game.rank} gives.")
    try:
        return kept_vitality(re.sub(r"^(\d+)[.,]00?$", r"\1", cell))
    except ValidationError as error:
        raise ValidationError(f"{game.vitality}: {error.messages[0]}") from None


def _attacks(cells: Cells, columns: Collection[str], game: Rulebook) -> list[dict[str, str]]:
    attacks = attacks_in(cells["Attacks"], cells["Damage"], cells.get("Against", ""), game)
    for number in NUMBERS:
        name, damage, against = (cells.get(f"{part} {number}", "") for part in ("Attack", "Damage", "Against"))
        if f"Damage {number}" not in columns:
            attacks += attacks_in(name, "", against, game)
        elif name or damage:
            attacks.append(one_attack(name, damage, against, game))
    return attacks


def read(source: str, game: Rulebook, per_rank: str = "") -> Sheet:
    """A column that the sheet lacks is left out of the values, so that replacing an opponent keeps it."""

    def values_of(cells: Cells, columns: Collection[str]) -> Values:
        if not cells[game.rank]:
            raise ValidationError(f"The {game.rank} is missing. Fill it in, or remove the row.")
        rank = whole_number(cells, game.rank)
        values: Values = {"rank": rank, "vitality": _vitality(cells[game.vitality], rank, per_rank, game)}
        if "Armour" in columns:
            values["armour"] = whole_number(cells, "Armour")
        if any(column.startswith(("Attack", "Damage")) for column in columns):
            values["attacks"] = _attacks(cells, columns, game)
        if any(column in columns for column in ("Notes", *EXTRAS)):
            values["notes"] = notes_with(cells, "Notes", list(EXTRAS), "\n")
        return values

    return read_rows(_columns(game).read(source), OPPONENTS, game, values_of)


def write(opponents: Iterable[LibraryOpponent], game: Rulebook) -> tuple[list[str], list[list[Any]]]:
    numbers = {"Name": "name", game.rank: "rank", game.vitality: "vitality"}
    parts = {"Attack": "name", "Damage": "damage"}
    if game.opponents_wear_armour:
        numbers["Armour"] = "armour"
    if game.attack_targets:
        parts["Against"] = "against"
    rows = []
    for opponent in opponents:
        attacks = (opponent.attacks + [{}] * MAX_ATTACKS)[:MAX_ATTACKS]
        cells = [getattr(opponent, name) for name in numbers.values()]
        rows.append([*cells, *(attack.get(part, "") for attack in attacks for part in parts.values()), opponent.notes])
    return [*numbers, *(f"{heading} {number}" for number in NUMBERS for heading in parts), "Notes"], rows
