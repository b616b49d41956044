"""Tables whose columns are known by their headings."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from campaign.spreadsheets.limits import SpreadsheetError
from campaign.spreadsheets.rows import Row, read_table
from campaign.text import fold

# A download puts an apostrophe before anything that a spreadsheet would run as a formula.
DEFUSING_MARK = re.compile(r"^'(?=[-+=@|%])")
TOTAL = re.compile(r"(?:grand|sub)?totals?(.*)")
# A number, perhaps with its currency or unit. Dice are none.
SUM = re.compile(r"\W*(?:\d[\d., ]*[^\d]{0,10})?")


@dataclass(frozen=True)
class Record:
    number: int
    cells: dict[str, str]
    """Every column, empty where the table lacks it."""


@dataclass(frozen=True)
class Records:
    rows: list[Record]
    columns: Collection[str]
    """Those that the table has."""
    unread: list[str]
    """The columns that hold something and were not understood, and rows of totals. A preview must name them."""


@dataclass(frozen=True)
class Columns:
    spellings: Mapping[str, Sequence[str]]
    """Each column's other headings."""
    required: Sequence[str]

    def read(self, source: str | bytes) -> Records:
        header, rows = read_table(source, self._is_header, f"Name the columns {', '.join(self.spellings)}.")
        places = self._places(header)
        totals = [row.number for row in rows[1:] if _is_totals(row, header)]
        rows = [row for row in rows if row.number not in totals]
        filled = sorted({place for row in rows for place, cell in enumerate(row.cells) if cell} - {*places.values()})
        headings = dict(enumerate(header.cells))
        unread = [f"“{headings[place]}”" if headings.get(place) else f"column {place + 1}" for place in filled]
        unread += [f"the totals in row {number}" for number in totals]
        return Records([self._record(row, places) for row in rows], places, unread)

    def _column(self, heading: str) -> str | None:
        wanted = _words(heading)
        return next((name for name, others in self.spellings.items() if wanted in map(_words, (name, *others))), None)

    def _is_header(self, cells: list[str]) -> bool:
        # Two are enough, so that a header with a column missing is told which one.
        known = {self._column(cell) for cell in cells if 0 < len(cell) < 40} - {None}
        return len(known) >= 2 or known == set(self.required)

    def _places(self, header: Row) -> dict[str, int]:
        found = [self._column(cell) for cell in header.cells]
        for name in self.spellings:
            if found.count(name) > 1:
                raise SpreadsheetError(f"Two columns could be the {name}. Rename or remove one.", header.number)
            if name in self.required and name not in found:
                raise SpreadsheetError(f"The header needs a column named “{name}”.", header.number)
        return {name: found.index(name) for name in self.spellings if name in found}

    def _record(self, row: Row, places: dict[str, int]) -> Record:
        cells = dict.fromkeys(self.spellings, "")
        cells |= {name: DEFUSING_MARK.sub("", row.cells[at]) for name, at in places.items() if at < len(row.cells)}
        for name in self.required:
            if not cells[name]:
                raise SpreadsheetError(f"The {name} is missing. Fill it in, or remove the row.", row.number)
        return Record(row.number, cells)


def _is_totals(row: Row, header: Row) -> bool:
    """It says "Total", or "Total" and a heading, and has nothing else but sums."""
    label, *others = filter(None, row.cells)
    total = TOTAL.fullmatch(_words(label))
    return bool(total and total[1] in ("", *map(_words, header.cells)) and all(map(SUM.fullmatch, others)))


def _words(heading: str) -> str:
    return "".join(re.findall(r"[^\W_]+", fold(heading)))
