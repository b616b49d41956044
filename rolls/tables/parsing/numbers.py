"""The numbers that a row starts with."""

import re
from dataclasses import dataclass

from rolls.tables.rows import Row

DASH = "[-‐‑‒–—―−－~]"
NUMBER = r"[-−]?\d{1,4}"
NUMBERS = re.compile(
    rf"""
      (?: ≤ | <= ) [ ]? (?P<up_to>{NUMBER})
    | (?: ≥ | >= ) [ ]? (?P<at_least>{NUMBER})
    | (?P<low>{NUMBER})
      (?: [ ]? (?: {DASH}{{1,2}} | to | \.\.\.? | … ) [ ]? (?P<high>{NUMBER}) (?! \d | d\d )
        | (?P<more> \+ | [ ] (?:or|and) [ ] (?:more|higher|above|over|up) \b )
        | (?P<less> [ ] (?:or|and) [ ] (?:less|lower|below|under|fewer) \b | {DASH} (?= \t | $ ) )
      )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
SEPARATOR = re.compile(rf"(?P<mark> ?\t| ?[.):=](?:\s|(?!\d))| ?{DASH}+(?:\s|(?!\d)))|\s|$")
DASHED = re.compile(rf"(\d{{1,4}}) {DASH} (?!\d+ ?(?:{DASH}|[:.\t]))(.+)")


@dataclass(frozen=True)
class Start:
    """A line that may begin a row."""

    row: Row
    is_marked: bool
    """More than a space parts the numbers from the text."""
    is_range: bool


def read_start(line: str) -> Start | None:
    numbers = NUMBERS.match(line := re.sub(r"^[(\[]([^\])\[]{1,12})[)\]] ", r"\1\t", line))
    separator = numbers and SEPARATOR.match(line, numbers.end())
    if not numbers or not separator:
        return None
    first = numbers["low"] or numbers["up_to"] or numbers["at_least"]
    low, high = _number(first), _number(numbers["high"] or first)
    if first == "00" and high < 100:
        low = 0
    if (low, high) == (9, 0):
        high = 10
    or_less, or_more = bool(numbers["less"] or numbers["up_to"]), bool(numbers["more"] or numbers["at_least"])
    row = Row(low, high, " ".join(line[separator.end() :].split()), or_less, or_more)
    return Start(row, bool(separator["mark"]), low != high or or_less or or_more)


def _number(text: str) -> int:
    """Percentile dice show 100 as 00."""
    return {"00": 100, "000": 1000}.get(text) or int(text.replace("−", "-"))


def without_dashes(lines: list[str]) -> list[str]:
    """Where rows are written "1 - Rain", the line "2 - 3 wolves" is not a range."""
    found = [DASHED.fullmatch(line) for line in lines]
    if not any(each and not each[2][0].isdigit() for each in found):
        return lines
    return [f"{each[1]}\t{each[2]}" if each else line for each, line in zip(found, lines, strict=True)]
