"""Turn pasted cells or an uploaded CSV into a header and numbered rows."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import dropwhile

MAX_BYTES = 100_000
MAX_ROWS = 500
DELIMITERS = "\t;,"
INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
CODE_FENCE = re.compile(r"^```\w*", re.MULTILINE)  # Comes along with a table copied from a chat.
NOT_TEXT = "This is not a UTF-8 text file. Save it as “CSV UTF-8”, or copy the cells and paste them."


class SpreadsheetError(ValueError):
    """Why a file cannot be read, with the row as the spreadsheet numbers it, when one is at fault."""

    def __init__(self, cause: str, row: int | None = None) -> None:
        super().__init__(f"Row {row}: {cause}" if row else cause)
        self.row = row


@dataclass(frozen=True)
class Row:
    number: int
    cells: list[str]


def read_table(source: str | bytes, is_header: Callable[[list[str]], bool], header_help: str) -> tuple[Row, list[Row]]:
    """The header, and the rows under it that hold anything.

    Counting commas is misled by titles and formulas, so the delimiter is the one that reveals the header.
    """
    text = as_text(source)
    for delimiter in DELIMITERS:
        rows = list(dropwhile(lambda row: not is_header(row.cells), _rows(text, delimiter)))
        if rows:
            return _table(rows)
    raise SpreadsheetError(f"No header row was found. {header_help}")


def as_text(source: str | bytes) -> str:
    if len(source) > MAX_BYTES:
        raise SpreadsheetError(f"That is too big. The limit is {MAX_BYTES // 1000} kB.")
    try:
        text = source.decode("utf-8-sig") if isinstance(source, bytes) else source
    except UnicodeDecodeError:
        raise SpreadsheetError(NOT_TEXT) from None
    if "\0" in text:
        raise SpreadsheetError(NOT_TEXT)
    return CODE_FENCE.sub("", INVISIBLE.sub("", text))


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    # The added blank line comes out as the last row, unless an open quotation mark swallows it.
    lines = io.StringIO(text + "\n\n", newline=None)
    for number, cells in enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), start=1):
        yield Row(number, [" ".join(cell.split()) for cell in cells])


def _table(rows: list[Row]) -> tuple[Row, list[Row]]:
    header, last = rows[0], rows[-1]
    if last.cells:
        raise SpreadsheetError("A quotation mark opens here and never closes. Close it or remove it.", last.number)
    # Tables copied from printed pages repeat their header.
    body = [row for row in rows if any(row.cells) and row.cells != header.cells]
    if not body:
        raise SpreadsheetError("There is nothing under this header.", header.number)
    if len(body) > MAX_ROWS:
        raise SpreadsheetError(f"That is too many rows. The limit is {MAX_ROWS}.")
    width = max(place for place, cell in enumerate(header.cells, start=1) if cell)
    for row in body:
        if stray := next(filter(None, row.cells[len(header.cells) :]), None):
            raise SpreadsheetError(
                f"“{stray}” is beyond the last column. Remove it, or put quotation marks "
                "round a cell that has a comma or semicolon in it.",
                row.number,
            )
    return Row(header.number, header.cells[:width]), body
