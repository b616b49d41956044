"""Read a campaign's list of abilities and weapons from a spreadsheet."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from characters.training.formulas import MAX_CODE, FormulaError, FormulaSet, parse
from characters.training.rules import Definition, Kind
from characters.training.spreadsheet import Row, SpreadsheetError, read_table
from rolls import dice

REQUIRED_COLUMNS = ("code", "name", "kind", "formula")
COLUMNS = (*REQUIRED_COLUMNS, "damage")
COLUMN_SPELLINGS = {"abbreviation": "code", "type": "kind", "category": "kind"}
KIND_SPELLINGS = {"armour": "armor", "optional ability": "optional", "weapons": "weapon"}
MAX_LENGTHS = {"code": MAX_CODE, "name": 60, "damage": 60}

# A download puts an apostrophe before anything that a spreadsheet would run as a formula.
DEFUSING_MARK = re.compile(r"^'(?=[-+=@|%])")


def read_list(
    source: str | bytes,
    core: Collection[str],
    kinds: Collection[Kind] = tuple(Kind),
    damages: Mapping[str, str] | None = None,
) -> list[Definition]:
    """The whole list, with its formulas checked against each other and the game's `core` score codes.

    A file with no damage column says nothing about damage, so its weapons keep their `damages`, by code.
    """
    header, rows = read_table(source, _is_header, f"Name the columns {', '.join(REQUIRED_COLUMNS)}.")
    places = _column_places(header)
    definitions = []
    first_rows: dict[tuple[str, str], int] = {}
    for row in rows:
        definition = _definition(row, places, kinds)
        if damages and "damage" not in places and definition.kind == Kind.WEAPON:
            definition = replace(definition, damage=damages.get(definition.code, ""))
        for column, value in (("code", definition.code), ("name", definition.name)):
            first = first_rows.setdefault((column, value.casefold()), row.number)
            if first != row.number:
                raise SpreadsheetError(f"The {column} “{value}” is also in row {first}. Keep one.", row.number)
        definitions.append(definition)
    try:
        FormulaSet({definition.code: definition.formula for definition in definitions}, core)
    except FormulaError as error:
        raise SpreadsheetError(str(error), first_rows["code", error.code.casefold()]) from None
    return definitions


def _column(heading: str) -> str:
    word = heading.casefold().strip(" :*")
    return COLUMN_SPELLINGS.get(word, word)


def _is_header(cells: list[str]) -> bool:
    # Two are enough, so that a header with a column missing is told which one.
    return len({_column(cell) for cell in cells}.intersection(COLUMNS)) >= 2


def _column_places(header: Row) -> dict[str, int]:
    columns = [_column(cell) for cell in header.cells]
    for column in COLUMNS:
        if columns.count(column) > 1:
            raise SpreadsheetError(f"Two columns could be the {column}. Rename or remove one.", header.number)
        if column in REQUIRED_COLUMNS and column not in columns:
            raise SpreadsheetError(f"The header needs a column named “{column}”.", header.number)
    return {column: columns.index(column) for column in COLUMNS if column in columns}


def _definition(row: Row, places: dict[str, int], kinds: Collection[Kind]) -> Definition:
    cells = dict.fromkeys(COLUMNS, "")
    for column, place in places.items():
        if place < len(row.cells):
            cells[column] = DEFUSING_MARK.sub("", row.cells[place])
    for column in REQUIRED_COLUMNS:
        if not cells[column]:
            raise SpreadsheetError(f"The {column} is missing. Fill it in, or remove the row.", row.number)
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
