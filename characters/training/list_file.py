"""Read a campaign's list of abilities and weapons from a spreadsheet."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from campaign.spreadsheets import Columns, Record, SpreadsheetError
from campaign.text import fold
from characters.training.formulas import MAX_CODE, FormulaError, FormulaSet, parse
from characters.training.rules import Definition, Kind
from rolls import dice

COLUMNS = {
    "code": ["abbreviation", "abbr"],
    "name": [],
    "kind": ["type", "category"],
    "formula": [],
    "damage": ["damage dice", "damage die", "dmg", "dice"],
}
REQUIRED_COLUMNS = ("code", "name", "kind", "formula")
KIND_SPELLINGS = {"armour": "armor", "optional ability": "optional", "weapons": "weapon"}
MAX_LENGTHS = {"code": MAX_CODE, "name": 60, "damage": 60}


@dataclass(frozen=True)
class ListFile:
    definitions: list[Definition]
    unread: list[str]


def read_list(
    source: str | bytes,
    core: Collection[str],
    kinds: Collection[Kind] = tuple(Kind),
    damages: Mapping[str, str] | None = None,
) -> ListFile:
    """The whole list, with its formulas checked against each other and the game's `core` score codes.

    A file with no damage column says nothing about damage, so its weapons keep their `damages`, by code.
    """
    records = Columns(COLUMNS, REQUIRED_COLUMNS).read(source)
    definitions = []
    first_rows: dict[tuple[str, str], int] = {}
    for row in records.rows:
        definition = _definition(row, kinds)
        if damages and "damage" not in records.columns and definition.kind == Kind.WEAPON:
            definition = replace(definition, damage=damages.get(definition.code, ""))
        for column, value in (("code", definition.code), ("name", definition.name)):
            first = first_rows.setdefault((column, fold(value)), row.number)
            if first != row.number:
                raise SpreadsheetError(f"The {column} “{value}” is also in row {first}. Keep one.", row.number)
        definitions.append(definition)
    try:
        FormulaSet({definition.code: definition.formula for definition in definitions}, core)
    except FormulaError as error:
        raise SpreadsheetError(str(error), first_rows["code", fold(error.code)]) from None
    return ListFile(definitions, records.unread)


def _definition(row: Record, kinds: Collection[Kind]) -> Definition:
    cells = row.cells
    for column, limit in MAX_LENGTHS.items():
        if len(cells[column]) > limit:
            raise SpreadsheetError(f"The {column} is longer than {limit} characters. Shorten it.", row.number)

    kind = KIND_SPELLINGS.get(cells["kind"].casefold(), cells["kind"].casefold())
    if kind not in kinds:
        raise SpreadsheetError(f"“{cells['kind']}” is not a kind. Use one of: {', '.join(kinds)}.", row.number)
    try:
        formula = parse(cells["formula"]).text
        damage = dice.to_keep(cells["damage"]) if cells["damage"].strip("-–—") else ""
    except FormulaError as error:
        raise SpreadsheetError(str(error), row.number) from None
    except dice.DiceError as error:
        raise SpreadsheetError(f"The damage is not dice. {error}", row.number) from None
    return Definition(cells["code"].upper(), cells["name"], Kind(kind), formula, damage)
