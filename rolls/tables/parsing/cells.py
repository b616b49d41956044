"""Turns columns into lines, each with a tab between its numbers and its result."""

import csv
import io
import re

from rolls.tables.parsing.numbers import NUMBERS
from rolls.tables.rows import TableError

RULE = re.compile(r"[ |:]*-[- |:]*")
MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
# The last is a date shown as a count of days.
DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}(?: [\d:]+)?|\d\d?/\d\d?"
    rf"|\d\d?[-. ]+{MONTH}(?:[- ]\d+)?|{MONTH}[- ]\d+|[34]\d{{4}}",
    re.IGNORECASE,
)
# A cell that a spreadsheet has quoted, as it holds a quotation mark or a line break.
QUOTED = re.compile(r'(?:^|\t)"[^"\t\n]*+(?:""|\n[^"\t]*+"(?:["\t]|$))', re.MULTILINE)
DIE_HEADS_LAST_COLUMN = re.compile(r'([\t;,]) ?"?(?:\d?d\d{1,4}|roll)"?$', re.IGNORECASE)


def lines_of(text: str) -> list[str]:
    """A Markdown table's header comes out as a heading."""
    lines = [line.strip(" ") for line in text.split("\n") if line.strip()]
    if any(line.startswith("|") or ("|" in line and RULE.fullmatch(line)) for line in lines) or _parts(lines, "|"):
        return _joined(_markdown(lines), " · ")
    if rows := _numbers_last(text, lines):
        return _joined(rows, " · ")
    if QUOTED.search(text):
        return _joined(_csv(text, "\t"), " · ")
    # A stray tab in one cell does not stop a file from being CSV.
    if "\t" in text and not (2 * text.count("\t") < len(lines) and any(_parts(lines, each) for each in ";,")):
        return _joined([line.split("\t") for line in lines], " · ")
    for delimiter in ";,":
        if _parts(lines, delimiter):
            return _joined(_csv(text, delimiter), f"{delimiter} ")
    return [" ".join(line.split()) for line in lines if not RULE.fullmatch(line)]


def _parts(lines: list[str], delimiter: str) -> bool:
    """Whether most lines have numbers before it. "1,000 credits" has not."""
    split = (line.partition(delimiter) for line in lines)
    firsts = [first.strip('" ') for first, found, rest in split if found and not re.match(r"\d00\b", rest)]
    return 2 * sum(bool(NUMBERS.fullmatch(first) or DATE.fullmatch(first)) for first in firsts) >= len(lines)


def _numbers_last(text: str, lines: list[str]) -> list[list[str]]:
    """The rows with their numbers first, if the last column has them under a heading such as "d6"."""
    heading = DIE_HEADS_LAST_COLUMN.search(lines[0]) if lines else None
    if heading is None:
        return []
    rows = [cells for row in _csv(text, heading[1]) if (cells := [cell.strip() for cell in row if cell.strip()])]
    body = rows[1:]
    if body and all(NUMBERS.fullmatch(row[-1]) and not NUMBERS.fullmatch(row[0]) for row in body):
        return [[row[-1], *row[:-1]] for row in rows]
    return []


def _csv(text: str, delimiter: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text), delimiter=delimiter, strict=True))
    except csv.Error:
        # Its quotation marks are part of the text.
        return [line.split(delimiter) for line in text.split("\n")]


def _markdown(lines: list[str]) -> list[list[str]]:
    rows: list[list[str]] = []
    for line in lines:
        if not RULE.fullmatch(line):
            cells = re.split(r"(?<!\\)\|", re.sub(r"<br ?/?>", " ", line))
            rows.append([re.sub(r"^(\*\*|`)([^*`]+)\1$", r"\2", cell.strip()).replace("\\|", "|") for cell in cells])
        elif rows and not any(map(NUMBERS.fullmatch, rows[-1])):
            rows[-1] = [" ".join(["#", *rows[-1]])]
    return rows


def _joined(rows: list[list[str]], joint: str) -> list[str]:
    rows = [[" ".join(cell.split()) for cell in row if cell.strip()] for row in rows]
    rows = [row for row in rows if row]
    for first, *rest in rows:
        if rest and DATE.fullmatch(first):
            raise TableError(
                f"“{first}”, beside “{rest[0][:40]}”, is a date: the spreadsheet took a range such as 1-2 for one. "
                "Type the range in its place, or format that column as text and type the ranges there again."
            )
    lines = []
    for first, *rest in _one_range_each(rows):
        is_numbered = NUMBERS.fullmatch(numbers := first.rstrip(".):")) or first in ("-", "*", "•")
        lines.append(f"{numbers}\t{joint.join(rest)}" if is_numbered else joint.join([first, *rest]))
    return lines


def _one_range_each(rows: list[list[str]]) -> list[list[str]]:
    """For columns From and To, and for a long table that is printed in two halves, side by side."""
    body = [row for row in rows if NUMBERS.fullmatch(row[0])]
    if len(body) < 2:
        return rows
    if all(len(row) > 2 and re.fullmatch(r"\d{1,4} \d{1,4}", f"{row[0]} {row[1]}") for row in body):
        pairs = [(int(row[0]), int(row[1]) or 100) for row in body]
        if all(low <= high for low, high in pairs) and pairs[0][1] < pairs[1][0]:
            return [[f"{row[0]}-{row[1]}", *row[2:]] if row[0].isdecimal() else row for row in rows]
    if all(len(row) == 4 and NUMBERS.fullmatch(row[2]) for row in body[:-1]) and len(body[-1]) in (2, 4):
        left_end, right_start = re.findall(r"\d+", body[-1][0])[-1], re.findall(r"\d+", body[0][2])[0]
        if int(right_start) - int(left_end) == 1 or (left_end, right_start) == ("36", "41"):
            left = [row[:2] if NUMBERS.fullmatch(row[0]) else row for row in rows]
            return left + [row[2:] for row in body if row[2:]]
    return rows
