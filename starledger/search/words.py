"""What a word is, when one matches, and the passage to show for it."""

import re
from functools import cache, lru_cache

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.text import fold

APOSTROPHES = "'’‘ʼʻ`´"
# Spaces, signs and emoji. They are spelled out so that PostgreSQL reads them alike in every locale.
SEPARATORS = (
    r"\u0001-\u0026\u0028-\u002f\u003a-\u0040\u005b-\u005f\u007b-\u00b3\u00b6-\u00bf\u00d7\u00f7\u05be\u060c\u061b"
    r"\u061f\u0964\u2000-\u2017\u201a-\u2bff\u3000-\u3003\u3008-\u3011\ufe00-\ufe0f\uff01-\uff0f\uff1a-\uff1f"
    r"\U0001f000-\U0001ffff"
)
# Only so many letters of a word are compared.
LONGEST = 40
BEFORE, PASSAGE = 50, 180
_WORD = re.compile(rf"[^\x00{SEPARATORS}]+")


@cache
def foldings() -> dict[str, str]:
    """What `fold` makes of each letter beyond ASCII that it changes, for the databases to do the same."""
    letters = map(chr, (0xB5, *range(0xC0, 0x700), *range(0x10A0, 0x1100), *range(0x1E00, 0x2000)))
    return {each: fold(each) for each in letters if fold(each) != each and each not in APOSTROPHES}


def terms_of(query: str) -> list[str]:
    words = (fold(word).replace("'", "")[:LONGEST] for word in _WORD.findall(query))
    return list(dict.fromkeys(word for word in words if any(map(str.isalnum, word))))


@lru_cache(maxsize=2048)
def _forms(word: str) -> str:
    """Each after a space. "Kel'Thar" is found by "kelthar" and by "thar"."""
    folded = fold(word)
    return " " + folded.replace("'", "") + " " + folded.replace("'", " ")


def matches(terms: list[str], text: str) -> bool:
    """Every term begins a word."""
    forms = "".join(map(_forms, set(_WORD.findall(text))))
    return all(f" {term}" in forms for term in terms)


def _is_hit(terms: list[str], word: str) -> bool:
    forms = _forms(word)
    return any(f" {term}" in forms for term in terms)


def marked(terms: list[str], text: str) -> SafeString:
    pieces, done = [], 0
    for word in _WORD.finditer(text):
        if _is_hit(terms, word[0]):
            pieces.append(format_html("{}<mark>{}</mark>", text[done : word.start()], word[0]))
            done = word.end()
    return mark_safe("".join(pieces) + escape(text[done:]))


def passage(terms: list[str], text: str) -> str:
    """The words around the first match, or else the first words."""
    text = " ".join(text.split())
    if len(text) <= PASSAGE:
        return text
    at = next((word.start() for word in _WORD.finditer(text) if _is_hit(terms, word[0])), 0)
    start = 0 if at <= BEFORE else text.find(" ", at - BEFORE, at) + 1 or at
    shown = text[start : start + PASSAGE]
    if start + PASSAGE < len(text):
        shown = (shown.rpartition(" ")[0] if " " in shown[at - start :] else shown) + " …"
    return f"… {shown}" if start else shown
