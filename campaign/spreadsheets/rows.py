"""From pasted text to a header and numbered rows."""

import csv
import io
import re
import string
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile

from campaign.spreadsheets.files import as_text
from campaign.spreadsheets.limits import MAX_CHARACTERS, MAX_ROWS, SpreadsheetError

DELIMITERS = "\t;,|"
MARKDOWN_RULE = re.compile(r":?-+:?")
MARKDOWN_ESCAPE = re.compile(rf"\\([{re.escape(string.punctuation)}])")
MARKDOWN_EMPHASIS = re.compile(r"(\*\*|__|`)(.+)\1")

csv.field_size_limit(MAX_CHARACTERS + 2)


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
        rows = list(dropwhile(lambda row: not is_header(row.cells), split_rows(text, delimiter)))
        if rows:
            return _table(rows)
    raise SpreadsheetError(f"No header row was found. {header_help}")


def split_rows(text: str, delimiter: str) -> Iterator[Row]:
    # The added blank line comes out as the last row, unless an open quotation mark swallows it.
    lines = io.StringIO(text + "\n\n", newline=None)
    is_markdown = delimiter == "|"
    rows = _markdown_rows(lines) if is_markdown else csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    for number, cells in enumerate(rows, start=1):
        yield Row(number, [" ".join(cell.split()) for cell in cells])


def _markdown_rows(lines: Iterable[str]) -> Iterator[list[str]]:
    """After a blank line, text with no bars is prose around the table."""
    is_prose = False
    for line in lines:
        is_prose = "|" not in line and (is_prose or not line.strip())
        yield [] if is_prose else _markdown_cells(line)


def _markdown_cells(line: str) -> list[str]:
    cells = [cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))]
    if not line.strip() or all(map(MARKDOWN_RULE.fullmatch, cells)):
        return []
    bare = (emphasis[2] if (emphasis := MARKDOWN_EMPHASIS.fullmatch(cell)) else cell for cell in cells)
    return [MARKDOWN_ESCAPE.sub(r"\1", re.sub(r"<br ?/?>", " ", cell)) for cell in bare]


def _table(rows: list[Row]) -> tuple[Row, list[Row]]:
    header, last = rows[0], rows[-1]
    if last.cells:
        raise SpreadsheetError("A quotation mark opens here and never closes. Close it or remove it.", last.number)
    # Tables copied from printed pages repeat their header.
    body = [row for row in rows if any(row.cells) and row.cells != header.cells]
    if not body:
        raise SpreadsheetError("There is nothing under this header.", header.number)
    if len(body) > MAX_ROWS:
        raise SpreadsheetError(f"That is too many rows. The limit is {MAX_ROWS:,}.")
    width = max(place for place, cell in enumerate(header.cells, start=1) if cell)
    for row in body:
        if stray := next(filter(None, row.cells[len(header.cells) :]), None):
            raise SpreadsheetError(
                f"“{stray}” is beyond the last column. Remove it, or put quotation marks "
                "round a cell that has a comma or semicolon in it.",
                row.number,
            )
    return Row(header.number, header.cells[:width]), body
