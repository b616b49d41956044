"""From lines to rows, and from rows to the die."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rolls.dice.limits import MAX_SIDES
from rolls.dice.terms import D66_FACES
from rolls.tables import rows as limits
from rolls.tables.parsing.cells import lines_of
from rolls.tables.parsing.numbers import Start, read_start, without_dashes
from rolls.tables.rows import D66, ONE_TO_66, Row, TableError, read_dice, require_fit, totals_of

MAX_CHARACTERS = 400_000
MAX_LINES = 5_000
BULLET = re.compile(r"[-*+–—]\s+|[•◦▪●·]\s*")
DIE = re.compile(r"(?<!\w)\d{0,2}d(?:\d{1,4}|%)(?:\+\d?d\d{1,3})?(?!\w)", re.IGNORECASE)
HEADING = re.compile(r"#+ ")
NUMBERS_HEADING = re.compile(rf"{DIE.pattern}|roll|die|dice|range|from|number|no\.?|#", re.IGNORECASE)
RESULTS_HEADING = re.compile(r"(?:result|outcome|effect|encounter|event|description)s?", re.IGNORECASE)
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
# A shorter line was ended by its writer, not by the edge of a page.
FULL_LINE = 30


@dataclass(frozen=True)
class Table:
    dice: str
    rows: list[Row]
    headings: list[str] = field(default_factory=list)
    """The lines that are no part of a row. A preview must name them."""
    joined: int = 0
    """How many lines were read as the rest of the line above."""


def parse(text: str, dice: str = "") -> Table:
    """Without `dice`, they are those that a heading names, or else those that fit the rows."""
    if len(text) > MAX_CHARACTERS or text.count("\n") > MAX_LINES:
        raise TableError(f"That is too long. A table can have {MAX_CHARACTERS:,} characters in {MAX_LINES:,} lines.")
    text = re.sub(r"\r\n?|[\u2028\u2029\f]", "\n", re.sub(r"[\ufeff\u200b\u00ad\0]", "", text)).replace("\xa0", " ")
    lines = without_dashes(lines_of(text)) if text.strip() else []
    headings = [line for line in lines if HEADING.match(line)]
    lines = [line for line in lines if not HEADING.match(line)]
    if not (lines or headings):
        raise TableError("There are no rows. Put each result on a line of its own.")
    if not lines or _ends_in_header(lines):
        raise TableError("There is only a header, with no rows under it. Put each result on a line of its own.")
    dice = read_dice(dice) if dice.strip() else ""
    starts = _starts(lines)
    is_numbered = _is_numbered(lines, starts)
    table = _numbered(lines, starts, headings, dice) if is_numbered else _listed(lines, headings, dice)
    for row in table.rows:
        if not row.text:
            raise TableError(f"Row {row.numbers} has no result. Type one, such as “Nothing”.")
        if len(row.text) > limits.MAX_RESULT:
            raise TableError(f"Row {row.numbers} is too long. A result can have {limits.MAX_RESULT:,} characters.")
    require_fit(table.dice, table.rows)
    return replace(table, headings=[HEADING.sub("", line) for line in table.headings])


def _ends_in_header(lines: list[str]) -> bool:
    """Whether the only line, or the one under a title, names columns as "d6,Result" does."""
    if len(lines) > 2 or any(map(read_start, lines)):
        return False
    cells = [cell.strip('" ') for cell in re.split(r"[,;|·]", lines[-1])]
    names_numbers = len(cells) > 1 and any(map(NUMBERS_HEADING.fullmatch, cells))
    names_results = any(map(RESULTS_HEADING.fullmatch, cells))
    if len(lines) == 2:
        return names_numbers and names_results
    return names_numbers or names_results or _is_die_heading(lines[0])


def _is_die_heading(line: str) -> bool:
    return bool(DIE.fullmatch(line) or (line[0] in "dD" and DIE.match(line)))


def _starts(lines: list[str]) -> list[Start | None]:
    starts = [read_start(line) for line in lines]
    have_text = [bool(start.row.text) for start in starts if start]
    # Some PDFs put each row's numbers on a line of their own.
    if have_text and not have_text[0] and 2 * sum(have_text) <= len(have_text):
        return [start if start and not start.row.text else None for start in starts]
    return starts


def _is_numbered(lines: list[str], starts: list[Start | None]) -> bool:
    """A plain list can have numbers too, as in "3 wolves"."""
    found = [start for start in starts if start]
    # Results that are only numbers are a plain list too.
    if not found or BULLET.match(lines[-1]) or (all(starts) and not any(start.row.text for start in found)):
        return False
    first = starts.index(found[0])
    if len(found) == 1:
        return found[0].is_marked and first <= 1
    if sum(start.is_marked for start in found) > 1:
        return True
    last_place = {start.row.low: place for place, start in enumerate(found)}
    steps = sum(any(last_place.get(n, 0) > place for n in _after(start.row)) for place, start in enumerate(found))
    if all(starts[first:]) and first <= 1:
        rises = all(a.row.low < b.row.low for a, b in pairwise(found))
        return found[0].row.low <= 1 or (rises and (2 * steps >= len(found) or any(each.is_range for each in found)))
    return steps >= 3 or (found[0].row.low <= 1 and (steps > 0 or found[0].is_range))


def _listed(lines: list[str], headings: list[str], dice: str) -> Table:
    texts: list[str] = []
    if any(map(BULLET.match, lines[:2])) and sum(bool(BULLET.match(line)) for line in lines) * 3 >= len(lines):
        for line in lines:
            if bullet := BULLET.match(line):
                texts.append(line[bullet.end() :])
            elif texts:
                texts[-1] = _continued(texts[-1], line)
            else:
                headings, lines = [*headings, line], lines[1:]
    else:
        # "d6 Weather" above six lines is a heading; "1d6 wolves" is a result.
        named = _named_dice(lines[:1])
        if named and _is_die_heading(lines[0]) and len(totals_of(named)) == len(lines) - 1:
            headings, lines = [*headings, lines[0]], lines[1:]
        texts = lines
    return _spread([" ".join(text.split()) for text in texts], headings, dice, len(lines) - len(texts))


def _spread(texts: list[str], headings: list[str], dice: str, joined: int) -> Table:
    """Gives each result the same number of totals."""
    _require_few(len(texts))
    named = _named_dice(headings)
    if not dice:
        dice = named if named and len(totals_of(named)) % len(texts) == 0 else _even_die(len(texts))
    totals = totals_of(dice)
    each, spare = divmod(len(totals), len(texts))
    if spare:
        raise TableError(
            f"{dice} has {len(totals)} totals, which {len(texts)} results cannot share evenly. "
            "Number the lines, or change the die."
        )
    rows = [Row(totals[place * each], totals[(place + 1) * each - 1], text) for place, text in enumerate(texts)]
    return Table(dice, rows, headings, joined)


def _numbered(lines: list[str], starts: list[Start | None], headings: list[str], dice: str) -> Table:
    rows: list[Row] = []
    joined, first = 0, next(start for start in starts if start)
    last_place = {start.row.low: place for place, start in enumerate(starts) if start}
    above = lines[: starts.index(first)]
    header = set(above)
    for place in range(len(above), len(lines)):
        line, start = lines[place], starts[place]
        if line in header:
            continue  # Printed pages repeat their header.
        if start and rows:
            comes_later = any(last_place.get(number, 0) > place for number in _after(rows[-1]))
            if _is_wrapped(start, first, lines[place - 1], rows[-1], comes_later):
                start = None
        if start:
            is_ten = rows and (rows[-1].high, start.row.low, start.row.high) == (9, 0, 0)
            rows.append(replace(start.row, low=10, high=10) if is_ten else start.row)
        else:
            rows[-1] = replace(rows[-1], text=_continued(rows[-1].text, " ".join(line.split())))
            joined += 1
    headings = [*headings, *above]
    _require_few(len(rows))
    if {(row.low, row.high) for row in rows} == {(1, 1)}:  # Markdown numbers such a list itself.
        return _spread([row.text for row in rows], headings, dice, joined)
    for row in rows:
        if row.low > row.high:
            raise TableError(f"The range {row.low}–{row.high} runs backwards. Put the lower number first.")
    rows.sort(key=lambda row: (row.low, row.high))
    dice = dice or _named_dice(headings) or _fitting_dice(rows)
    totals = totals_of(dice)
    if rows[0].or_less:
        rows[0] = replace(rows[0], low=min(rows[0].low, totals[0]))
    if rows[-1].or_more:
        rows[-1] = replace(rows[-1], high=max(rows[-1].high, totals[-1]))
    return Table(dice, rows, headings, joined)


def _after(row: Row) -> list[int]:
    """The numbers that the next row may start with: on a d66, 21 follows 16."""
    return [row.high + 1, row.high + 5] if row.high in D66_FACES[5::6] else [row.high + 1]


def _is_wrapped(start: Start, first: Start, line_above: str, above: Row, next_comes_later: bool) -> bool:
    """Whether a line that starts with a number is only the rest of a sentence, as "10 feet away" is."""
    if start.is_marked and start.row.text:
        return False
    is_mid_sentence = len(line_above) >= FULL_LINE and line_above[-1] not in ".!?"
    looks_different = first.is_marked or (start.row.text[:1].islower() and first.row.text[:1].isupper())
    if start.row.low in _after(above):
        return looks_different and next_comes_later
    if above.low <= start.row.low <= above.high:
        return looks_different
    if start.is_range:
        return looks_different and (next_comes_later or is_mid_sentence)
    return looks_different or (is_mid_sentence and (next_comes_later or start.is_marked))


def _continued(text: str, line: str) -> str:
    """A hyphen at a line's end stays, as nothing tells "one-eyed" from "smug-gler"."""
    return text + line if re.search(r"\w-$", text[-2:]) else f"{text} {line}".strip()


def _require_few(count: int) -> None:
    if count > limits.MAX_ROWS:
        raise TableError(f"That is {count:,} rows. A table can have {limits.MAX_ROWS:,}.")


def _named_dice(headings: list[str]) -> str:
    for heading in reversed(headings):
        if named := DIE.search(heading):
            with suppress(TableError):
                return read_dice(named[0])
    return ""


def _even_die(sides: int) -> str:
    if sides > MAX_SIDES:
        raise TableError(f"No die fits these numbers: the largest has {MAX_SIDES:,} sides. Name the dice to roll.")
    return ONE_TO_66 if sides == 66 else f"1d{sides}"


def _fitting_dice(rows: list[Row]) -> str:
    low, high = rows[0].low, max(row.high for row in rows)
    if (low, high) == (11, 66) and all(row.low in D66_FACES and row.high in D66_FACES for row in rows):
        return D66
    if rows[0].or_less:
        low = 1
    if rows[-1].or_more and low in (1, 2, 3):
        # "7+" is for a d6 with a modifier; "5+" is the top of a d6.
        tops = [low * sides for sides in USUAL_SIDES]
        high = high - 1 if high - 1 in (6, 12, 20, 100) else next((top for top in tops if high <= top < 2 * high), high)
    if low == 1:
        return _even_die(max(1, high))
    if 2 <= low <= 5 and high % low == 0 and high // low in (3, *USUAL_SIDES):
        return f"{low}d{high // low}"
    return read_dice(f"{_even_die(high - low + 1)}{low - 1:+}")
