"""Undo what phone keyboards do to notation."""

import unicodedata

SIGNS = {
    **dict.fromkeys("‐‑‒–—−➖", "-"),
    **dict.fromkeys("×✕✖∗·⋅", "*"),
    **dict.fromkeys("÷∕⁄➗", "/"),
    "➕": "+",
}


def plain(text: str) -> str:
    """Lower-case ASCII where there is an equivalent.

    One character stands for one, so a position found here is good in the text as typed.
    """
    return "".join(map(_plain_character, text))


def _plain_character(character: str) -> str:
    if character.isspace():
        return " "
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    # Only full-width forms are folded: folding everything would turn 1d6² into 1d62.
    if unicodedata.east_asian_width(character) == "F":
        character = unicodedata.normalize("NFKC", character)[0]
    return character.lower() if character.isascii() else SIGNS.get(character, character)
