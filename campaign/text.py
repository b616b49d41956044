"""Users' text: listing it, and comparing it as people would."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

# Accents, and the vowel marks of Hebrew and Arabic, which writers add or leave out.
MARKS = "\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f"
_MARK = re.compile(f"[{MARKS}]")
# What phones type for plain signs, and letters that Unicode does not take apart.
_PLAIN = str.maketrans(
    dict.fromkeys("’‘ʼʻ`´", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‐‑–—", "-")
    | {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
)


def listed(things: Iterable[object]) -> str:
    """Such as "Ana, Ben and Cleo"."""
    *first, last = [str(each) for each in things] or [""]
    return f"{', '.join(first)} and {last}" if first else last


def split_number(name: str) -> tuple[str, int]:
    """Cultist 3 is the third Cultist. A name with no number after a space, such as HK-47, is the first of its like."""
    stem, _, number = name.rpartition(" ")
    return (stem, int(number)) if stem and number.isdecimal() else (name, 1)


def without_number(name: str) -> str:
    return split_number(name)[0]


def fold(text: object) -> str:
    """The same for texts that differ only in case, accents, apostrophes or spacing. Use it to compare and to sort."""
    bare = _MARK.sub("", unicodedata.normalize("NFD", str(text).casefold()))
    return " ".join(unicodedata.normalize("NFC", bare).translate(_PLAIN).split())


def pattern_for(word: str) -> str:
    """A regular expression that finds whatever folds to the same. Python and PostgreSQL read it alike."""
    spellings = _spellings()

    def one_of(letter: str) -> str:
        return f"[{''.join(map(re.escape, spellings.get(letter, letter)))}][{MARKS}]*"

    pairs = "|".join(pair for pair in spellings if len(pair) == 2 and pair.isascii())
    return "".join(
        f"(?:{one_of(part[0])}{one_of(part[1])}|{one_of(part)})" if len(part) == 2 else one_of(part)
        for part in re.findall(f"{pairs}|.", fold(word))
    )


@cache
def _spellings() -> dict[str, str]:
    """The characters that fold to each letter, in the alphabets that have case or accents."""
    found: dict[str, str] = defaultdict(str)
    for character in map(chr, (*range(0x21, 0x700), *range(0x1E00, 0x2020))):
        found[fold(character)] += character
    return dict(found)
