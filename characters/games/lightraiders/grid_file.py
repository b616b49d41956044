"""Read the Success Grid from a spreadsheet: ratings along one edge, DLs along the other."""

import re
from dataclasses import dataclass
from enum import StrEnum

from campaign.spreadsheets import Row, SpreadsheetError, read_table
from characters.games.lightraiders.rules import CHECK_DIE
from rolls.dice.typography import plain


class Axis(StrEnum):
    RATING = "rating"
    DL = "dl"


MAX_HEADING = 99
AXIS_WORD = r"(?P<rating>ability rating|ability|rating|score)s?|(?P<dl>difficulty level|difficulty|dl)s?"
WHOLE_NUMBER = r"'?(?P<number>\d{1,4})(?:[.,]0{1,2})?"
HEADING = re.compile(rf"(?:(?:{AXIS_WORD})[ _-]?)?{WHOLE_NUMBER}")
TARGET = re.compile(rf"{WHOLE_NUMBER} ?(?P<percent>%)?")
REMARKS = re.compile(r"(?:note|remark|comment)s?")
EMPTY_CELLS = ("", "-", "?", "n/a")
HEADER_HELP = "Start the grid with a row like “Rating, DL 1, DL 2, DL 3”, and each row under it with its rating."


@dataclass(frozen=True)
class Grid:
    targets: dict[tuple[int, int], int]  # By (rating, DL). Empty cells are left out.
    down: Axis  # What ran down the side of the file.
    unread: list[str]


def read_grid(source: str | bytes, sides: int = CHECK_DIE, down: Axis | None = None) -> Grid:
    """`down` is the Adventure Master's word on what runs down the side, for a file that does not say."""
    whole_header, body = read_table(source, _is_header, HEADER_HELP)
    header, *rows = _grid_only(whole_header, body)
    rows = _with_percentages(rows)
    across = _headings([(cell, header.number) for cell in header.cells[1:]])
    side = _headings([(row.cells[0], row.number) for row in rows])
    down = _side_axis(header, rows, down)
    targets = {}
    for row, side_number in zip(rows, side, strict=True):
        for top_number, cell in zip(across, row.cells[1:], strict=True):
            if plain(cell) not in EMPTY_CELLS:
                key = (side_number, top_number) if down == Axis.RATING else (top_number, side_number)
                targets[key] = _target(cell, sides, row.number)
    if not targets:
        raise SpreadsheetError("Every cell under this header is empty.", header.number)
    return Grid(targets, down, [f"“{cell}”" for cell in whole_header.cells if REMARKS.fullmatch(plain(cell))])


def _is_header(cells: list[str]) -> bool:
    # A number in the corner marks a row of targets, which must not pass for a header that is missing.
    if not cells or re.search(r"\d", cells[_corner_place(cells) or 0]):
        return False
    headings = sum(bool(HEADING.fullmatch(plain(cell))) for cell in cells)
    # A grid of one column is told from a title with a number beside it by what it calls its edges.
    return headings >= 2 or (headings == 1 and sum(map(bool, cells)) == 2 and len(_axes_named(" ".join(cells))) > 1)


def _with_percentages(rows: list[Row]) -> list[Row]:
    """A workbook stores 45% as 0.45, and does not say how it was shown."""
    filled = {cell for row in rows for cell in row.cells[1:] if plain(cell) not in EMPTY_CELLS}
    if filled <= {"0", "1"} or not all(re.fullmatch(r"[01]|0\.\d\d?", cell) for cell in filled):
        return rows
    shown = {cell: f"{float(cell):.0%}" for cell in filled}
    return [Row(row.number, [row.cells[0], *(shown.get(cell, cell) for cell in row.cells[1:])]) for row in rows]


def _corner_place(cells: list[str]) -> int | None:
    return next((place for place, cell in enumerate(cells) if re.fullmatch(AXIS_WORD, plain(cell))), None)


def _grid_only(header: Row, rows: list[Row]) -> list[Row]:
    """The header and rows with the side headings first, and without margins or remarks."""
    margin = min(next(place for place, cell in enumerate(row.cells) if cell) for row in (header, *rows))
    corner = _corner_place(header.cells) or margin
    if re.search(r"\d", header.cells[corner]):
        raise SpreadsheetError(f"The top left cell cannot be a number. {HEADER_HELP}", header.number)
    places = [corner] + [
        place
        for place, cell in enumerate(header.cells)
        if place >= margin and place != corner and not REMARKS.fullmatch(plain(cell))
    ]
    for row in rows:
        # With a cell short there is no telling which column lost it.
        if len(row.cells) <= max(places):
            raise SpreadsheetError("This row is short of cells. Put “-” in any that you do not know.", row.number)
        if stray := next(filter(None, row.cells[len(header.cells) :]), None):
            raise SpreadsheetError(f"“{stray}” has no heading above it. Add one, or remove it.", row.number)
    return [Row(row.number, [row.cells[place] for place in places]) for row in (header, *rows)]


def _headings(cells: list[tuple[str, int]]) -> list[int]:
    numbers = []
    for cell, row in cells:
        heading = HEADING.fullmatch(plain(cell))
        if not heading or int(heading["number"]) > MAX_HEADING:
            found = f"“{cell}”" if cell else "An empty cell"
            raise SpreadsheetError(
                f"{found} stands where a rating or DL belongs. Use one whole number, up to {MAX_HEADING}.",
                row,
            )
        if int(heading["number"]) in numbers:
            raise SpreadsheetError(f"The heading “{cell}” comes twice. Keep one.", row)
        numbers.append(int(heading["number"]))
    return numbers


def _axes_named(text: str) -> list[Axis]:
    return [Axis.RATING if word["rating"] else Axis.DL for word in re.finditer(AXIS_WORD, plain(text))]


def _side_axis(header: Row, rows: list[Row], chosen: Axis | None) -> Axis:
    opposite = {Axis.RATING: Axis.DL, Axis.DL: Axis.RATING}
    clues = {opposite[axis] for cell in header.cells[1:] for axis in _axes_named(cell)}
    clues |= {axis for row in rows for axis in _axes_named(row.cells[0])}
    corner = _axes_named(header.cells[0])
    if len(set(corner)) == 2 and not clues:
        clues = {corner[0]}  # "Rating \ DL" names the side first.
    if len(clues) > 1:
        raise SpreadsheetError("Ratings and DLs are mixed up. Give each an edge of its own.", header.number)
    if clues and chosen and chosen not in clues:
        raise SpreadsheetError("The headings run the other way from the one you chose.", header.number)
    if clues or chosen:
        return chosen or clues.pop()
    # A lone "DL" in the corner names its row as often as its column.
    if Axis.RATING not in corner:
        raise SpreadsheetError(
            "It is not clear whether ratings or DLs run down the side. "
            "Write “Rating \\ DL” in the top left cell if ratings do, or “DL \\ Rating” if DLs do.",
            header.number,
        )
    return Axis.RATING


def _target(cell: str, sides: int, row: int) -> int:
    target = TARGET.fullmatch(plain(cell))
    if not target:
        raise SpreadsheetError(f"“{cell}” is not a target. Use a whole number, like 45 or 45%.", row)
    if target["percent"] and sides != 100:
        raise SpreadsheetError(f"“{cell}” is a percentage, but checks use a d{sides}. Give the face to roll.", row)
    if target["number"] == "00":
        raise SpreadsheetError(f"“{cell}” could mean 0 or 100. Write the one you mean.", row)
    # One past either end is how a grid says "never" or "always".
    if int(target["number"]) > sides + 1:
        raise SpreadsheetError(f"“{cell}” cannot be a target for a d{sides}.", row)
    return int(target["number"])
