"""Rolls in another tool's or language's spelling. Sent as chat they would be lost, and a secret one given away."""

import re
from collections.abc import Callable

from rolls.dice.instructions import SECRECY, SECRET_COMMANDS, SECRET_FLAG, WORD, instruction_in, may_come_first
from rolls.dice.limits import MAX_LENGTH

# The letter for a die in German, the Nordic languages, Polish, Finnish and Russian.
FOREIGN_LETTER = "[wtknдДкК]"
FOREIGN_DICE = re.compile(rf"(?<![^\W\d])(\d*) ?{FOREIGN_LETTER} ?(100|20|12|10|66|[3468]|%)(?![^\W_])")
DICE = re.compile(r"(?<![^\Wx])\d* ?d ?(?:\d++|%)(?!['’]?s\b)(?:[a-z!<>=]{1,3}\d+|k[hl]?|!)*")
ROLL_WORD = re.compile(r"(?:r|rr|roll|dice|throw|würfle|würfel|lance|tira|rola|rzut|x)(?: an?\b)?|\d+x")
SECRET_COMMAND = re.compile(
    rf"\W*(?:(?:{SECRET_COMMANDS})\b(?!\.)|(?:gm|self|blind|hidden|secret(?:ly)?|private(?:ly)?) roll:? \d*d[\d%])"
)
# Whatever follows these is a label: another bot's command, and dice typed with spaces.
PLAINLY_A_ROLL = re.compile(r"[.?$%&;]r(?:oll)? \d*d[\d%]|\d+ d \d+\b")
ONLY_THE_DICE = "Type only the dice, with no spaces in them, like 2d6+3 or 4d6kh3."
# Not quotation marks or a question mark: those make it talk about dice.
SIGNS = re.compile(r"[\d +*/#!.,$%&;:=<>(){}\[\]-]*")
AS_A_MESSAGE = "To send it as a message, put it in quotation marks."


def advice_for_line(line: str) -> str:
    """What to type instead, if this `plain` line is nothing but a roll."""
    before, *after = DICE.split(FOREIGN_DICE.sub(r" \1d\2 ", line[:MAX_LENGTH]))
    if not after:
        return ""
    if SECRET_COMMAND.match(line) or (line.startswith("p ") and SECRET_FLAG.match(line)):
        return f"{SECRECY} {AS_A_MESSAGE}"
    if (foreign := FOREIGN_DICE.match(line)) and foreign[1] and " " not in foreign[0]:
        return f"Dice are written with a d, like {foreign[1]}d{foreign[2]}. {AS_A_MESSAGE}"
    is_bare = _has_only(before.removeprefix("?"), may_come_first) and _has_only(" ".join(after), instruction_in)
    return f"{ONLY_THE_DICE} {AS_A_MESSAGE}" if is_bare or PLAINLY_A_ROLL.match(line) else ""


def _has_only(text: str, is_about_dice: Callable[[str], bool]) -> bool:
    rest = re.sub(rf"\b(?:{ROLL_WORD.pattern})\b", " ", text)
    return bool(SIGNS.fullmatch(WORD.sub(lambda word: "" if is_about_dice(word[0]) else word[0], rest)))
