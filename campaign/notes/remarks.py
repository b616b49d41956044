"""Private remarks in a note: `%% ... %%` and HTML comments. One that is never closed runs to the end of the note.

As in Obsidian, the marks mean nothing in code or after a backslash. Where it is doubtful whether something is code,
it is not, so that a mistake hides too much and never too little.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

# Phones and word processors make one dash of two hyphens.
CLOSERS = {"%%": "%%", "<!--": "-->", "<!—": "—>", "<!–": "–>"}
_MARK = re.compile(
    rf"(?P<remark>%{{4,}}|{'|'.join(CLOSERS)})"
    r"|^(?P<margin>[ >]{0,20}(?:[-+*] |\d{1,9}[.)] )?)(?P<fence>`{3,}(?=[^`\n]*$)|~{3,})"
    r"|\\[\\`%<]"
    # A backtick straight after a letter is somebody's apostrophe.
    r"|(?<![\w`])(?P<span>(?P<ticks>`{1,3})(?!`)[^\n]{1,500}?(?<!`)(?P=ticks)(?!`))",
    re.MULTILINE,
)
_LINE = re.compile(r"\n([^\n]*)")
_REST_OF_LINE = re.compile(r"[ \t]*(\r?\n|\Z)?")
_BLANK_LINE = re.compile(r"\r?\n")


def _closer(opener: str) -> str:
    """A run of four or more % is one mark, closed by its like. As an empty remark, it would publish what follows."""
    return CLOSERS.get(opener, opener)


@dataclass(frozen=True)
class Remark:
    # Its place in the public text.
    at: int
    opener: str
    words: str
    is_closed: bool = True
    # The space around it that is hidden with it, so that no gap shows where it was.
    before: str = ""
    after: str = ""

    @property
    def source(self) -> str:
        return self.opener + self.words + (_closer(self.opener) if self.is_closed else "")


@dataclass(frozen=True)
class ParsedText:
    public: str
    remarks: list[Remark]

    def joined(self, stand_ins: Iterable[str] | None = None) -> str:
        """The text as it was typed, or with something else in the place of each remark."""
        if stand_ins is None:
            stand_ins = (remark.source for remark in self.remarks)
        pieces, done = [], 0
        for remark, stand_in in zip(self.remarks, stand_ins, strict=True):
            pieces += [self.public[done : remark.at], remark.before, stand_in, remark.after]
            done = remark.at
        return "".join(pieces) + self.public[done:]


def parse(text: str) -> ParsedText:
    public, done = "", 0
    remarks = []
    for opener, start, end in _scan(text):
        if not opener:
            continue
        inside = text[start + len(opener) : end]
        words, closer, _ = inside.partition(_closer(opener))
        gap = text[done:start]
        before, after = _padding(public[-4:], gap, text, end)
        public += gap.removesuffix(before)
        remarks.append(Remark(len(public), opener, words, bool(closer), before, after))
        done = end + len(after)
    return ParsedText(public + text[done:], remarks)


def without_remarks(text: str) -> str:
    parsed = parse(text)
    return parsed.public.strip() if parsed.remarks else text


def without_marks(text: str) -> str:
    """Remarks as ordinary words, for an excerpt that could start or end inside one."""
    parsed = parse(text)
    return parsed.joined(f" {remark.words} " for remark in parsed.remarks)


def code_ranges(text: str) -> list[range]:
    """Where a remark would not be one."""
    return [range(start, end) for opener, start, end in _scan(text) if not opener]


def _padding(earlier: str, gap: str, text: str, end: int) -> tuple[str, str]:
    kept = gap.rstrip(" \t")
    spaces, earlier = gap[len(kept) :], (earlier + kept[-4:]).replace("\r", "")
    if earlier and not earlier.endswith("\n"):
        return ("" if text[end : end + 1].isalnum() else spaces), ""
    rest = _REST_OF_LINE.match(text, end)
    assert rest
    if rest[1] is None:
        return "", rest[0]
    blank = _BLANK_LINE.match(text, rest.end())
    if blank and (not earlier or earlier.endswith("\n\n")):
        return spaces, rest[0] + blank[0]
    return spaces, rest[0]


def _scan(text: str) -> Iterator[tuple[str, int, int]]:
    """The opener, start and end of each remark, and of each piece of code, whose opener is empty."""
    place, trusts_fences = 0, True
    while mark := _MARK.search(text, place):
        place = mark.end()
        if opener := mark["remark"]:
            close = text.find(_closer(opener), place)
            place = len(text) if close < 0 else close + len(_closer(opener))
            yield opener, mark.start(), place
        elif mark["span"]:
            yield "", mark.start(), place
        elif mark["fence"] and trusts_fences:
            if end := _end_of_fence(text, mark):
                place = end
                yield "", mark.start(), end
            else:
                # From here on, the end of one fence could be taken for the start of another.
                trusts_fences = False


def _end_of_fence(text: str, opening: re.Match[str]) -> int | None:
    margin, fence = re.sub(r"[^>]", " ", opening["margin"]), opening["fence"]
    for line in _LINE.finditer(text, opening.end()):
        if not line[1].startswith(margin) and line[1].rstrip() != margin.rstrip():
            return None
        rest = line[1][len(margin) :].strip()
        if rest.startswith(fence) and not rest.strip(fence[0]):
            indent = len(line[1][len(margin) :].rstrip()) - len(rest)
            return line.end() if indent < 2 and "\t" not in line[1] else None
    return None
