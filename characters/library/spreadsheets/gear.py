"""A list of gear as a spreadsheet, read and written."""

from collections.abc import Collection, Iterable
from typing import Any

from django.core.exceptions import ValidationError

from campaign.library_kinds import Values
from campaign.spreadsheets.columns import Columns
from campaign.text import fold
from characters.library.fitting import gear_fields, weapon_kinds
from characters.library.kinds import GEAR
from characters.library.models import LibraryGear
from characters.library.spreadsheets.reading import Cells, Sheet, notes_with, read_rows, whole_number
from characters.library.validators import kept_dice
from characters.rulebook import Rulebook

HEADINGS = {"load": "Load", "durability": "Durability", "armour": "Armour", "wielded": "Weapon", "damage": "Damage"}
EXTRAS = {"Description": ["Effect"], "Special": ["Properties"], "Range": [], "Price": ["Cost", "Value"]}
COLUMNS = Columns(
    {
        "Name": ["Item", "Gear", "Equipment"],
        "Load": ["Encumbrance", "Slots"],
        "Durability": ["Dur"],
        "Armour": ["Armor", "DR", "Damage reduction"],
        "Weapon": ["Wielded", "Kind of weapon"],
        "Damage": ["Dmg", "Damage dice"],
        "Note": ["Notes"],
        "Open to players": [],
        **EXTRAS,
    },
    ["Name"],
)
YES_OR_NO = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("no", "n", "false", "0", ""), False)


def open_to_players(cells: Cells, columns: Collection[str]) -> Values:
    if "Open to players" not in columns:
        return {}
    if (answer := fold(cells["Open to players"])) not in YES_OR_NO:
        raise ValidationError(f"“{answer[:60]}” under Open to players is neither yes nor no.")
    return {"is_open": YES_OR_NO[answer]}


def read(source: str, game: Rulebook, usual_weapon: str = "") -> Sheet:
    kinds = weapon_kinds(game)

    def values_of(cells: Cells, columns: Collection[str]) -> Values:
        numbers = ("load", "durability", "armour")
        values: Values = {name: whole_number(cells, HEADINGS[name]) for name in numbers if HEADINGS[name] in columns}
        if "Damage" in columns:
            values["damage"] = kept_dice(cells["Damage"])
        if "Weapon" in columns or cells["Damage"]:
            values["wielded"] = fold(cells["Weapon"]) or (usual_weapon if cells["Damage"] else "")
        if kinds and cells["Damage"] and not values["wielded"]:
            raise ValidationError(f"Say whether it is {' or '.join(kinds)}: in a Weapon column, or below.")
        if any(column in columns for column in ("Note", *EXTRAS)):
            values["note"] = notes_with(cells, "Note", list(EXTRAS), " · ")
        return values | open_to_players(cells, columns)

    return read_rows(COLUMNS.read(source), GEAR, game, values_of)


def write(gear: Iterable[LibraryGear], game: Rulebook) -> tuple[list[str], list[list[Any]]]:
    stats = list(gear_fields(game))
    rows = [
        [each.name, *(getattr(each, name) for name in stats), each.note, "yes" if each.is_open else "no"]
        for each in gear
    ]
    return ["Name", *(HEADINGS[name] for name in stats), "Note", "Open to players"], rows
