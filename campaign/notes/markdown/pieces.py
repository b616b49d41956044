"""Links by name, embeds and dice. How they are shown depends on the reader, so they are filled in after parsing."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote

from campaign.notes.markdown.stand_ins import PIPE, REMARK_START
from campaign.text import fold

WIKI_LINK = re.compile(r"\[\[([^\[\]\n]{1,300})\]\]")
# A picture on another host is no embed.
NAMED = re.compile(
    r"(?P<bang>!?)\[\[(?P<inside>[^\[\]\n]{1,300})\]\](?!\()"
    r"|!\[(?P<alt>[^\[\]\n]{0,300})\]\((?!<?(?:https?:|mailto:|/|#))(?P<file>(?:[^()\n]|\([^()\n]{0,20}\)){1,300})\)"
)
_DIVIDER = re.compile(rf"\\?[|{PIPE}]")
_THROW = r"\d{0,3}[dD](?:\d{1,4}|%)(?:k[hl]\d{1,2})?"
_DICE = re.compile(rf"(?<![\w*/.+−-]){_THROW}(?: ?[-+−*×] ?(?:{_THROW}|\d{{1,4}})(?!\w)){{0,9}}(?![\w*×]|[-+−]\w)")
# Any more stay text, so that a page stays small.
MAX_DICE = 200


@dataclass(frozen=True)
class Piece:
    kind: Literal["link", "embed", "dice", "remark"]
    name: str
    text: str
    """What is shown if nothing more can be made of it."""
    alt: str = ""


Filler = Callable[[Sequence[Piece]], Sequence[str]]
"""Gives safe HTML for each piece."""


def named_piece(found: re.Match[str]) -> Piece | None:
    if REMARK_START in found[0]:
        return None
    typed = found[0].replace(PIPE, "|")
    if found["file"]:
        name = re.sub(r' "[^"]*"$', "", found["file"]).strip().removeprefix("<").removesuffix(">")
        return Piece("embed", unquote(name), typed, found["alt"])
    name, *rest = (part.strip() for part in _DIVIDER.split(found["inside"], maxsplit=1))
    words = "".join(rest).replace(PIPE, "|")
    if not name:
        return None
    return Piece("embed", name, typed, words) if found["bang"] else Piece("link", name, words or name)


def split_dice(text: str) -> Iterator[str | Piece]:
    done = 0
    for found in _DICE.finditer(text):
        yield text[done : found.start()]
        yield Piece("dice", found[0], found[0])
        done = found.end()
    yield text[done:]


def split(text: str) -> Iterator[str | Piece]:
    """For text that is not read as Markdown."""
    done = 0
    for found in NAMED.finditer(text):
        if piece := named_piece(found):
            yield from split_dice(text[done : found.start()])
            yield piece
            done = found.end()
    yield from split_dice(text[done:])


def without_link_names(text: str) -> str:
    """`[[Name|words]]` as its words, which are all that a reader gets of it."""

    def words(found: re.Match[str]) -> str:
        piece = named_piece(found)
        return piece.text if piece else found[0]

    return NAMED.sub(words, text)


def _masked(found: re.Match[str], known: Collection[str] = ()) -> str:
    piece = named_piece(found)
    if piece and piece.kind == "link" and piece.name != piece.text and piece.name not in known:
        return f"[[{piece.text}]]"
    return found[0]


def link_names(text: str) -> set[str]:
    return {piece.name for piece in map(named_piece, NAMED.finditer(text)) if piece and piece.kind == "link"}


def names_behind_words(text: str) -> set[str]:
    """The folded names of the links that show other words."""
    found = filter(None, map(named_piece, NAMED.finditer(text)))
    return {fold(piece.name) for piece in found if piece.kind == "link" and piece.name != piece.text}


def mask_link_names(text: str, known: Collection[str] = ()) -> str:
    """`[[Name|words]]` as `[[words]]`, unless the name is among those `known`."""
    return NAMED.sub(lambda found: _masked(found, known), text)


def unmask_link_names(original: str, edited: str) -> str:
    """Puts back the names that were masked in the text from which `edited` was made."""
    hidden = defaultdict(list)
    kept = {found[0] for found in NAMED.finditer(edited)}
    for found in NAMED.finditer(original):
        if (masked := _masked(found)) == found[0] or found[0] not in kept:
            hidden[masked].append(found[0])
    return NAMED.sub(lambda found: hidden[found[0]].pop(0) if hidden[found[0]] else found[0], edited)
