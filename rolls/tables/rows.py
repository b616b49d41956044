"""A table's die and rows, and whether they fit each other."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rolls.dice import DiceError, check, maximum, roll
from rolls.dice.terms import D66_FACES

MAX_ROWS = 1_000
MAX_RESULT = 2_000
MAX_NUMBER = 9_999
MAX_TOTALS = 2_000
D66 = "1d66"
# "1d66" is tens and units, so 66 even chances need another spelling.
ONE_TO_66 = "1d67rr67"
SUM_OF_DICE = re.compile(r"\d+d\d+(?:\+\d+d\d+)*(?:[-+]\d{1,4})?")


class TableError(ValueError):
    """Why something is not a table, in words for the game master."""


@dataclass(frozen=True)
class Row:
    low: int
    high: int
    text: str
    or_less: bool = False
    or_more: bool = False

    @classmethod
    def from_stored(cls, stored: Sequence[Any]) -> "Row":
        low, high, text = stored
        return cls(high if low is None else low, low if high is None else high, text, low is None, high is None)

    @property
    def stored(self) -> list[Any]:
        return [None if self.or_less else self.low, None if self.or_more else self.high, self.text]

    @property
    def numbers(self) -> str:
        if self.or_less:
            return f"{self.high} or less"
        return f"{self.low}+" if self.or_more else span(self.low, self.high)


def span(low: int, high: int) -> str:
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}–{high}"


def read_dice(text: str) -> str:
    """The usual spelling of dice that a table can have."""
    try:
        dice = check(text)
    except DiceError as error:
        raise TableError(str(error)) from None
    if dice in (D66, ONE_TO_66):
        return dice
    if not SUM_OF_DICE.fullmatch(dice) or re.search(r"d66\b", dice) or len(dice) > 30:
        raise TableError("A table takes plain dice, such as d20, 2d6, d8+d12, d6+1 or d66.")
    if len(totals_of(dice)) > MAX_TOTALS:
        raise TableError(f"A table's dice can have up to {MAX_TOTALS:,} totals.")
    return dice


def totals_of(dice: str) -> Sequence[int]:
    if dice == D66:
        return D66_FACES
    if dice == ONE_TO_66:
        return range(1, 67)
    return range(roll(dice, lambda sides: 1).total, maximum(dice) + 1)


def require_fit(dice: str, rows: Sequence[Row]) -> None:
    """Names every gap and overlap. The rows are in order, and may reach past the dice for a modifier's sake."""
    totals = totals_of(dice)
    first, last = min(totals[0], rows[0].low), max(totals[-1], *(row.high for row in rows))
    gaps, overlaps, reached = [], [], first - 1
    for place, row in enumerate(rows):
        low, high = first if row.or_less else row.low, last if row.or_more else row.high
        gaps.append((reached + 1, low - 1))
        if place:
            overlaps.append((low, min(high, reached)))
        reached = max(reached, high)
    gaps.append((reached + 1, last))
    if dice == D66:
        missed = ([face for face in totals if low <= face <= high] for low, high in gaps)
        gaps = [(faces[0], faces[-1]) for faces in missed if faces]
    faults = []
    if named := _named(gaps):
        faults.append(f"There is a gap: on {dice}, no row has {named}.")
    if named := _named(overlaps):
        faults.append(f"There is an overlap: more than one row has {named}.")
    if faults:
        raise TableError(" ".join(faults))


def _named(spans: Iterable[tuple[int, int]]) -> str:
    named = list(dict.fromkeys(span(low, high) for low, high in spans if low <= high))
    return ", ".join(named[:10]) + (" and more" if len(named) > 10 else "")


def row_for(rows: Sequence[Row], total: int) -> Row:
    """A total that a modifier has taken off the table reads as the next row up, or else the last."""
    return next((row for row in rows if total <= row.high), rows[-1])


def as_text(rows: Iterable[Row]) -> str:
    """What `parse` reads back as the same rows."""
    return "\n".join(f"{row.numbers}: {row.text}" for row in rows)
