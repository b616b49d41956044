"""Works out a row's text: rolls its dice and its other tables, and notes what it names."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Protocol, TypedDict

from rolls.dice import DiceError, Draw, check, roll
from rolls.dice.limits import MAX_DICE
from rolls.tables.rows import Row, row_for

MAX_DEPTH = 5
MAX_TABLES = 30
MAX_NAMES = 50
MAX_COUNT = 9_999
# "Deck D4" and "R2-d2" are not dice, and a dash between spaces is not a minus.
DICE = (
    r"(?<![\w-])(?:\d+[dD]|d)(?:\d+|%)(?:k[hl]\d*)?"
    r"(?:(?: ?[+*x×] ?|[-−–])(?:\d*[dD]\d+|\d{1,3}(?:,\d{3})+|\d+))*(?!\w)"
)
INLINE_DICE = re.compile(rf"\[\[ ?({DICE}) ?\]\]")
WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
COUNT = rf"(?P<count>{DICE}|(?<![\w.,])\d{{1,4}}|\b(?i:{'|'.join(WORDS)})\b)(?P<times> ?[x×] ?| )"
LINK = r"\[\[(?P<link>[^\[\]]{1,80})\]\]"


class Mention(TypedDict):
    """Something of the library's that a result names."""

    kind: str
    name: str
    count: int


class Result(TypedDict):
    """Only its text is for players."""

    text: str
    mentions: list[Mention]
    remarks: list[str]


class Library(Protocol):
    def table(self, name: str) -> tuple[str, Sequence[Row]] | None:
        """Its dice and rows."""

    def thing(self, name: str) -> tuple[str, str] | None:
        """Its kind, and its name as the library spells it."""

    def names_in(self, text: str) -> list[str]:
        """The names of things that the text may hold without brackets."""


def links_in(text: str) -> list[str]:
    """The names in double brackets."""
    return [name.strip() for name in re.findall(LINK, INLINE_DICE.sub(r"\1", text))]


def work_out(rows: Sequence[Row], total: int, library: Library, draw: Draw) -> Result:
    reader, row = _Reader(library, draw), row_for(rows, total)
    if not ((row.or_less or row.low <= total) and (row.or_more or total <= row.high)):
        reader.remarks.append(f"No row has {total}, so this is row {row.numbers}.")
    text = reader.read(row.text, depth=1)
    mentions = [Mention(kind=kind, name=name, count=min(n, MAX_COUNT)) for (kind, name), n in reader.named.items()]
    return Result(text=text, mentions=mentions, remarks=reader.remarks)


class _Reader:
    """The tables of one roll share one allowance, so that one which names itself comes to an end."""

    def __init__(self, library: Library, draw: Draw) -> None:
        self.library, self.source = library, draw
        self.named: Counter[tuple[str, str]] = Counter()
        self.remarks: list[str] = []
        self.tables = self.dice = self.names = 0

    def draw(self, sides: int) -> int:
        if self.dice == MAX_DICE:
            raise DiceError(f"One result can throw up to {MAX_DICE} dice.")
        self.dice += 1
        return self.source(sides)

    def remark(self, text: str) -> None:
        if text not in self.remarks and len(self.remarks) < MAX_NAMES:
            self.remarks.append(text)

    def read(self, text: str, depth: int) -> str:
        names = sorted(self.library.names_in(text), key=len, reverse=True)[:MAX_NAMES]
        bare = rf"(?<!\w)(?i:(?P<bare>{'|'.join(map(re.escape, names)) or '(?!)'})(?:e?s)?)(?!\w)"
        pattern = rf"(?:{COUNT})?(?:{LINK}|{bare})|(?P<dice>{DICE})"
        return re.sub(pattern, lambda found: self.part(found, depth), INLINE_DICE.sub(r"\1", text))

    def part(self, found: re.Match[str], depth: int) -> str:
        if found["dice"]:
            return self.number(found["dice"])[1]
        count, lead = 1, ""
        if found["count"]:
            count, lead = self.number(found["count"])
            lead += found["times"]
        name = (found["link"] or found["bare"]).strip()
        written = name if found["link"] else found.string[found.start("bare") : found.end()]
        self.names += 1
        if self.names > MAX_NAMES:
            self.remark(f"Only the first {MAX_NAMES} names were looked up.")
        elif found["link"] and (table := self.library.table(name)):
            if (found["times"] or "").strip():
                return lead + self.roll_on(name, table, count, depth)
            return lead + self.roll_on(name, table, 1, depth)
        elif thing := self.library.thing(name):
            if count > 0:
                self.named[thing] += count
        else:
            self.remark(f"The library has nothing named “{name}”.")
        return lead + written

    def number(self, written: str) -> tuple[int, str]:
        """Its value, and how to show it. Dice stay beside their total, as they may be a weapon's."""
        if written.lower() in WORDS:
            return WORDS.index(written.lower()) + 1, written
        if written.isdecimal():
            return int(written), written
        try:
            total = roll(check(written.replace("x", "*").replace(",", "")), self.draw).total
        except DiceError as error:
            self.remark(f"{written} was not rolled. {error}")
            return 0, written
        return total, f"{total:,} ({written})"

    def roll_on(self, name: str, table: tuple[str, Sequence[Row]], times: int, depth: int) -> str:
        (dice, rows), texts = table, []
        for _ in range(times):
            try:
                if depth >= MAX_DEPTH or self.tables >= MAX_TABLES:
                    raise DiceError(f"Tables go {MAX_DEPTH} deep, and one result can roll {MAX_TABLES}.")
                total = roll(dice, self.draw).total
            except DiceError as error:
                self.remark(f"“{name}” was not rolled. {error}")
                texts.append("…")
                break
            self.tables += 1
            self.remarks.append(f"{name}: {total} on {dice}.")
            texts.append(self.read(row_for(rows, total).text, depth + 1))
        return "; ".join(texts) or "nothing"
