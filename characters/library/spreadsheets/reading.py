"""What a bestiary and a list of gear have in common."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from campaign.games import Game
from campaign.library_kinds import LibraryKind, Values
from campaign.spreadsheets.columns import Records
from campaign.spreadsheets.limits import SpreadsheetError
from campaign.text import fold
from characters.library.checking import checked

BLANKS = ("", "-", "--", "n/a", "none")
Cells = Mapping[str, str]


@dataclass(frozen=True)
class Sheet:
    rows: list[Values]
    unread: list[str]


def whole_number(cells: Cells, column: str) -> int:
    if not cells[column]:
        return 0
    if found := re.fullmatch(r"\+?(\d{1,6})(?:[.,]00?)?", cells[column]):
        return int(found[1])
    raise ValidationError(f"“{cells[column][:60]}” under {column} is not a whole number.")


def notes_with(cells: Cells, column: str, extras: Sequence[str], between: str) -> str:
    """The notes, followed by the columns that have no place of their own."""
    return between.join(filter(None, [cells[column], *(f"{name}: {cells[name]}" for name in extras if cells[name])]))


def read_rows(
    records: Records, kind: LibraryKind, game: Game, values_of: Callable[[Cells, Collection[str]], Values]
) -> Sheet:
    rows, first_rows = [], dict[str, int]()
    for record in records.rows:
        cells = {name: "" if fold(cell) in BLANKS else cell for name, cell in record.cells.items()}
        try:
            values = checked(kind, values_of(cells, records.columns) | {"name": record.cells["Name"]}, game)
        except ValidationError as error:
            raise SpreadsheetError(error.messages[0], record.number) from None
        first = first_rows.setdefault(fold(values["name"]), record.number)
        if first != record.number:
            raise SpreadsheetError(f"“{values['name']}” is in row {first} too. Rename or remove one.", record.number)
        rows.append(values)
    return Sheet(rows, records.unread)
