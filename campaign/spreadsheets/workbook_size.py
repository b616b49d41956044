"""Measures a workbook before it is read: the library builds every cell up to the farthest one, however far."""

import io
import re
from contextlib import suppress
from xml.parsers import expat
from zipfile import ZipFile

from campaign.spreadsheets import limits
from campaign.spreadsheets.limits import SpreadsheetError

MAX_PARTS = 500
# A title and empty rows may come with the table, and other sheets beside it.
MAX_HEIGHT = 2 * limits.MAX_ROWS
MAX_CELLS = 1_000_000
# Any number of cells can share one long text.
MAX_SHARED_CHARACTERS = 100_000_000


def measured(content: bytes) -> io.BytesIO:
    """A copy with only the parts that were measured, so that the library reads nothing else."""
    copy, size = io.BytesIO(), _Size()
    with ZipFile(io.BytesIO(content)) as archive, ZipFile(copy, "w") as kept:
        parts = {part.filename: part for part in archive.infolist()}
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts.values()) > limits.MAX_UNPACKED_BYTES:
            raise SpreadsheetError(f"That unpacks to more than {limits.MAX_UNPACKED_BYTES // 1_000_000} MB.")
        for name, part in parts.items():
            with archive.open(part) as stream, suppress(expat.ExpatError):
                data = stream.read(part.file_size)
                if name != "mimetype":
                    size.add(data)
                kept.writestr(name, data)
    copy.seek(0)
    return copy


class _Size:
    """Follows the rows and cells of both formats. An .xlsx cell names its place; an .ods one how often it repeats."""

    def __init__(self) -> None:
        self.cells = self.filled = self.longest_text = self.text = 0
        self.row = self.column = self.rows_repeated = self.columns_repeated = self.height = self.width = 0

    def add(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.CharacterDataHandler = self.start, lambda text: self.add_text(len(text))
        parser.EntityDeclHandler = self.refuse_entity
        parser.Parse(xml, True)

    def refuse_entity(self, *declaration: object) -> None:
        raise ValueError("No spreadsheet declares an entity.")

    def start(self, name: str, attributes: dict[str, str]) -> None:
        given = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        match name.rpartition(":")[2]:
            case "sheetData" | "table":
                self.cells += self.height * self.width
                self.row = self.height = self.width = 0
            case "row" | "table-row":
                self.rows_repeated, self.column = _count(given, "number-rows-repeated"), 0
                self.row = int(given.get("r", self.row + self.rows_repeated))
            case "c" | "table-cell" | "covered-table-cell":
                self.start_cell(given)
            case "v" | "is" | "p":
                self.fill()
            case "si":
                self.text = 0
            case "s":
                self.add_text(_count(given, "c"))
            case "sst" if _count(given, "uniqueCount") > MAX_CELLS:
                raise SpreadsheetError(limits.TOO_MANY_CELLS)

    def start_cell(self, given: dict[str, str]) -> None:
        self.columns_repeated, self.text = _count(given, "number-columns-repeated"), 0
        self.column += self.columns_repeated
        if place := re.fullmatch(r"\$?([A-Z]+)\$?(\d+)", given.get("r", "").upper()):
            self.column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(place[1][::-1][:4]))
            self.row = int(place[2])
        if any("value" in key or key == "formula" for key in given):
            self.add_text(len(given.get("string-value", "")))
            self.fill()

    def fill(self) -> None:
        self.filled += self.rows_repeated * self.columns_repeated
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        cells = self.cells + self.height * self.width
        if self.height > MAX_HEIGHT or self.width > limits.MAX_COLUMNS or cells > MAX_CELLS:
            raise SpreadsheetError(limits.TOO_MANY_CELLS)
        self.add_text(0)

    def add_text(self, length: int) -> None:
        self.text += length
        self.longest_text = max(self.longest_text, self.text)
        if self.longest_text * max(1, self.filled) > MAX_SHARED_CHARACTERS:
            raise SpreadsheetError(limits.TOO_LONG)


def _count(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, 1)))
