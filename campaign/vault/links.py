"""Links between files, found as Obsidian finds them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from urllib.parse import unquote

from campaign.notes.markdown import pieces
from campaign.notes.remarks import code_ranges
from campaign.pictures.embeds import name_key
from campaign.text import fold

NOTE_ENDING = re.compile(r"\.(md|markdown|txt)$", re.IGNORECASE)
PICTURE_ENDING = re.compile(r"\.(jpe?g|png|webp|gif|hei[cf])$", re.IGNORECASE)
_RELATIVE = re.compile(
    r"(?<![!\\\]])\[(?P<words>[^\[\]\n]{0,200})\]\((?!<?(?:\w+:|#))"
    r"(?:<(?P<bracketed>[^<>\n]{1,300})>|(?P<bare>(?:[^()\n\"]|\([^()\n]{0,40}\)){1,300}))(?: ?\"[^\"\n]{0,200}\")?\)"
)


def key_of(path: str) -> str:
    return fold(NOTE_ENDING.sub("", path))


def name_of(path: str) -> str:
    return key_of(path).rpartition("/")[2]


def _shared_depth(one: str, other: str) -> int:
    return posixpath.commonprefix([one, other]).count("/")


class Index:
    def __init__(self, paths: Iterable[str]) -> None:
        self.exact: dict[str, str] = {}
        self.by_ending: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            self.exact.setdefault(key_of(path), path)
            parts = key_of(path).split("/")
            for start in range(len(parts)):
                self.by_ending["/".join(parts[start:])].append(path)

    def find(self, name: str, origin: str) -> str | None:
        """Beside the linking file, or else the nearest whose path ends so."""
        name = name.partition("#")[0].strip().replace("\\", "/")
        if not name:
            return origin
        if beside := self.exact.get(key_of(posixpath.normpath(posixpath.join(posixpath.dirname(origin), name)))):
            return beside
        ending = re.sub(r"^(\.{0,2}/)+", "", key_of(name))
        # Cut short, so that thousands of files of one name cost little.
        found = self.by_ending.get(ending, [])[:50]
        return min(found, key=lambda path: (-_shared_depth(path, origin), path.count("/")), default=None)


def outside_code(text: str, change: Callable[[str], str]) -> str:
    parts, done = [], 0
    for code in code_ranges(text):
        parts += [change(text[done : code.start]), text[code.start : code.stop]]
        done = code.stop
    return "".join(parts) + change(text[done:])


@dataclass
class Linked:
    """A file's text with its links as Starledger writes them, and what they lead to."""

    index: Index
    origin: str
    notes: dict[str, str] = field(default_factory=dict)
    """Paths, by the folded name in the link."""
    pictures: dict[str, str] = field(default_factory=dict)
    """Paths, by the name under which the note keeps each."""
    missing: set[str] = field(default_factory=set)
    _first_of_name: dict[str, str] = field(default_factory=dict)

    def convert(self, text: str) -> str:
        return outside_code(text, lambda prose: pieces.NAMED.sub(self._named, _RELATIVE.sub(self._relative, prose)))

    def _relative(self, link: re.Match[str]) -> str:
        name, mark, heading = (link["bracketed"] or link["bare"]).strip().partition("#")
        name = unquote(name)
        path = self.index.find(name, self.origin) if NOTE_ENDING.search(name) or "/" in name else None
        if path is None and not name.lower().endswith(".md"):
            return link[0]
        target = path or posixpath.basename(name)
        if not NOTE_ENDING.search(target) or re.search(r"[\[\]|\x00-\x1f]", target + unquote(heading)):
            return link[0]
        words = link["words"] or posixpath.basename(NOTE_ENDING.sub("", target))
        return f"[[{NOTE_ENDING.sub('', target)}{mark}{unquote(heading)}|{words}]]"

    def _named(self, link: re.Match[str]) -> str:
        piece = pieces.named_piece(link)
        if piece is None:
            return link[0]
        path = self.index.find(piece.name, self.origin)
        if path is None:
            if piece.kind == "embed" and PICTURE_ENDING.search(piece.name):
                self.missing.add(piece.name)
        elif NOTE_ENDING.search(path):
            self.notes[fold(piece.name)] = path
            if link["inside"]:
                # One note is not shown inside another, as their readers can differ.
                return link[0].removeprefix("!")
        elif piece.kind == "embed":
            return self._picture(link[0], path, piece.alt)
        return link[0]

    def _picture(self, typed: str, path: str, alt: str) -> str:
        """A note knows its pictures by name alone, so the second of one name takes its folder's too."""
        name = posixpath.basename(path)
        if self._first_of_name.setdefault(name_key(name), path) != path:
            name = " - ".join(path.split("/")[-2:])[-200:]
            if self._first_of_name.setdefault(name_key(name), path) != path:
                name = path.replace("/", " - ")[-200:]
            typed = f"![[{name}|{alt}]]" if alt else f"![[{name}]]"
        self.pictures[name] = path
        return typed
