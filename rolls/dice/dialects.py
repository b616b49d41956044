"""Rolls in another tool's or language's spelling. Sent as chat they would be lost, and a secret one given away."""

import re

from rolls.dice.instructions import SECRECY, SECRET_FLAG, WORD, instruction_in
from rolls.dice.limits import MAX_LENGTH

# The letter for a die in German, the Nordic languages, Polish, Finnish and Russian.
FOREIGN_LETTER = "[wtknдДкК]"
FOREIGN_DICE = re.compile(rf"(?<![^\W\d])(\d*) ?{FOREIGN_LETTER} ?(100|20|12|10|66|[3468]|%)(?![^\W_])")
DICE = re.compile(r"(?<![^\W\dx])\d* ?d ?(?:\d+|%)(?:[a-z!<>=]{1,3}\d+|k[hl]?|!)*")
ROLL_WORD = re.compile(r"(?:r|rr|roll|dice|throw|würfle|würfel|lance|tira|rola|rzut|x)(?: an?\b)?")
SECRET_COMMAND = re.compile(r"\W*(?:gmroll|gmr|selfroll|sr|blindroll|br|groll|proll)\b")
# Not quotation marks or a question mark: those make it talk about dice.
SIGNS = re.compile(r"[\d +*/#!.,$%&;:=<>(){}\[\]-]*")
AS_A_MESSAGE = "To send it as a message, put it in quotation marks."


def advice_for_line(line: str) -> str:
    """What to type instead, if this `plain` line is nothing but a roll."""
    rest, count = DICE.subn(" ", FOREIGN_DICE.sub(r" \1d\2 ", line[:MAX_LENGTH]))
    if not count:
        return ""
    if SECRET_COMMAND.match(line) or (line.startswith("p ") and SECRET_FLAG.match(line)):
        return f"{SECRECY} {AS_A_MESSAGE}"
    if (foreign := FOREIGN_DICE.match(line)) and foreign[1] and " " not in foreign[0]:
        return f"Dice are written with a d, like {foreign[1]}d{foreign[2]}. {AS_A_MESSAGE}"
    rest = re.sub(rf"\b{ROLL_WORD.pattern}\b", " ", rest.removeprefix("?"))
    if SIGNS.fullmatch(WORD.sub(lambda word: "" if instruction_in(word[0]) else word[0], rest)):
        return f"Type only the dice, with no spaces in them, like 2d6+3 or 4d6kh3. {AS_A_MESSAGE}"
    return ""
