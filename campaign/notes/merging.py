"""Puts a note's private remarks back into a text that was edited without them.

The editor holds no placeholders, which would show where the secrets are. Each remark follows the words beside it.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace

from django.utils.text import normalize_newlines

from campaign.notes.remarks import ParsedText, Remark, code_ranges, parse

_TOKEN = re.compile(r"\w+|\n|\S")
# Words that repeat are told apart by their neighbours, up to this many.
RUN_LENGTHS = (8, 3, 1)


def with_remarks_of(stored: str, edited: str) -> str:
    """`edited` has no remarks of its own. Whatever it holds, those of `stored` stay whole and private."""
    old = parse(normalize_newlines(stored))
    if not old.remarks:
        return edited
    if edited == old.public.strip():
        return stored
    # The form trims what it is sent.
    public = edited + old.public[len(old.public.rstrip()) :] + "\n"
    edit = _Edit(old.public, public)
    remarks = [
        each if each.is_closed else replace(each, words=each.words + " ", is_closed=True) for each in old.remarks
    ]
    in_place = [edit.follow(remark) for remark in remarks]
    for number in reversed(range(len(remarks) - 1)):
        remark, below = remarks[number], in_place[number + 1]
        # Remarks on neighbouring lines stay together.
        if remark.at == remarks[number + 1].at and remark.after == "\n" and "\n" in below.after:
            in_place[number] = edit.on_own_line(remark, below.at)
    on_lines = [each if "\n" in each.after else edit.on_own_line(each, edit.line_end(each.at)) for each in in_place]
    for placed in in_place, on_lines:
        ordered = sorted(placed, key=lambda remark: remark.at)
        merged = ParsedText(public, ordered).joined().strip()
        # A mark typed beside a remark, such as a backslash, could undo it.
        check = parse(merged)
        if check.public.strip() == edited and [each.source for each in check.remarks] == [r.source for r in ordered]:
            return merged
    # Nothing that follows a remark can undo it.
    return "".join(f"{remark.source}\n" for remark in remarks) + edited


class _Edit:
    """Finds the place in `new` that stands for a place in `old`."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new
        olds, news = list(_TOKEN.finditer(old)), list(_TOKEN.finditer(new))
        pairs = _pair([each[0] for each in olds], [each[0] for each in news])
        self.kept = [(olds[i], news[j]) for i, j in sorted(pairs.items()) if olds[i][0] != "\n"]
        self.starts = [token.start() for token, _ in self.kept]
        self.code = code_ranges(new)

    def follow(self, remark: Remark) -> Remark:
        at = remark.at
        index = bisect_left(self.starts, at)
        line_start = self.old.rfind("\n", 0, at) + 1
        starts_line = not self.old[line_start:at].strip()
        is_alone = starts_line and (remark.after.endswith("\n") or at == len(self.old))
        if is_alone and at == 0:
            return self.on_own_line(remark, 0)
        is_heading = is_alone and self.old.endswith("\n\n", 0, at) and remark.after == "\n" and at < len(self.old)
        if index and not is_heading:
            was, now = self.kept[index - 1]
            between = self.old[was.end() : at]
            if is_alone and not between.strip():
                place = self.line_end(now.end())
                if between.count("\n") > 1 and self.new.startswith("\n", place):
                    place += 1
                return self.on_own_line(remark, place)
            if not starts_line and "\n" not in between:
                if between.strip():
                    return self._in_line(remark, self._after_changed_words(index, at, now.end()))
                if between and self.new.startswith(between, now.end()):
                    return self._in_line(remark, now.end() + len(between))
                return self._in_line(remark, now.end())
        if index == len(self.kept):
            return self.on_own_line(remark, len(self.new))
        was, now = self.kept[index]
        place = self.new.rfind("\n", 0, now.start()) + 1
        if "\n" in self.old[at : was.start()]:
            # Its line has gone. It stays beneath whatever came instead.
            return self.on_own_line(remark, self.line_end(len(self.new[:place].rstrip())) if place else 0)
        if is_alone:
            return self.on_own_line(remark, place)
        return self._in_line(remark, place if starts_line else now.start())

    def line_end(self, place: int) -> int:
        return self.new.find("\n", place) + 1 or len(self.new)

    def on_own_line(self, remark: Remark, place: int) -> Remark:
        if code := self._code_around(place):
            place = self.line_end(code.stop)
        is_paragraph = place == 0 or self.new.endswith("\n\n", 0, place)
        if is_paragraph and (remark.after != "\n" or self.new.startswith("\n", place)):
            return replace(remark, at=place, before="", after="\n\n")
        return replace(remark, at=place, before="", after="\n")

    def _after_changed_words(self, index: int, old_place: int, earliest: int) -> int:
        end = self.line_end(earliest) - 1
        if index < len(self.kept):
            was, now = self.kept[index]
            if "\n" not in self.old[old_place : was.start()] and earliest <= now.start() < end:
                end = now.start()
        return earliest + len(self.new[earliest:end].rstrip())

    def _in_line(self, remark: Remark, place: int) -> Remark:
        if code := self._code_around(place):
            return self.on_own_line(remark, self.line_end(code.stop))
        if place == 0 or self.new[place - 1] == "\n":
            return replace(remark, at=place, before="", after=" ")
        return replace(remark, at=place, before="" if self.new[place].isalnum() else remark.before, after="")

    def _code_around(self, place: int) -> range | None:
        index = bisect_right(self.code, place - 1, key=lambda code: code.start) - 1
        if index < 0:
            return None
        code = self.code[index]
        # Nothing may follow a fence on its last line.
        is_fence = self.new.find("\n", code.start, code.stop) >= 0
        return code if place < code.stop or (is_fence and place == code.stop) else None


def _pair(old: list[str], new: list[str]) -> dict[int, int]:
    """Which token became which, after Heckel (1978). Unlike difflib it follows moved text, and takes linear time."""
    pairs: dict[int, int] = {}
    taken: set[int] = set()

    def grow(i: int, j: int, step: int) -> None:
        while 0 <= i < len(old) and 0 <= j < len(new) and old[i] == new[j] and i not in pairs and j not in taken:
            pairs[i] = j
            taken.add(j)
            i, j = i + step, j + step

    # Whole lines come first, or a moved line would lose its ending to a neighbour that ends alike.
    old_lines, new_lines = _lines(old), _lines(new)
    for line, other in _unique_in_both([each for _, each in old_lines], [each for _, each in new_lines]):
        for offset in range(len(old_lines[line][1])):
            pairs[old_lines[line][0] + offset] = new_lines[other][0] + offset
    taken.update(pairs.values())
    for length in RUN_LENGTHS:
        for i, j in _unique_in_both(_runs(old, length), _runs(new, length)):
            if old[i].isalnum() and i not in pairs and j not in taken:
                grow(i, j, 1)
                grow(i - 1, j - 1, -1)
    for i, j in [(-1, -1), *sorted(pairs.items()), (len(old), len(new))]:
        grow(i + 1, j + 1, 1)
        grow(i - 1, j - 1, -1)
    return pairs


def _lines(tokens: list[str]) -> list[tuple[int, tuple[str, ...]]]:
    breaks = [place for place, token in enumerate(tokens) if token == "\n"]
    return [(a + 1, tuple(tokens[a + 1 : b])) for a, b in zip([-1, *breaks], [*breaks, len(tokens)], strict=True)]


def _runs(tokens: list[str], length: int) -> list[tuple[str, ...]]:
    return [tuple(tokens[start : start + length]) for start in range(len(tokens) - length + 1)]


def _unique_in_both(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    old_counts, new_counts = Counter(old), Counter(new)
    places = {item: place for place, item in enumerate(new)}
    return [(place, places[item]) for place, item in enumerate(old) if old_counts[item] == new_counts[item] == 1]
