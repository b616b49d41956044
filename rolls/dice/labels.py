"""Tell a label from notation that went wrong."""

import re

from rolls.dice.dialects import FOREIGN_LETTER
from rolls.dice.instructions import advice_for
from rolls.dice.limits import DiceError
from rolls.dice.typography import plain

WORD_END = r"(?= |$|[\[#]|[-+*/] *[\d(])"
LOOSE_MODIFIER = r"(?:k[hl]?|d[hl]?|p[hl]|r[or]?|c[sf]|[!xe])[<>=≤≥]*\d*"

# A dash is a minus if dice, a number or a bracket follow it.
DASH = r" +-+ +(?![\d(+-]|d(?:\d|%|f?\b))(?=\S)"
SEPARATOR = re.compile(rf" *:|[,;] |\.(?: |$)|{DASH}")

# What follows the expression, and the advice for it. The first match wins.
NOT_A_LABEL = [
    (r"^ *\)", "There is a “)” without its “(”. Brackets come in pairs, like (1d6+1)*2."),
    (r"^ *[<>=≤≥]", "Dice rollers disagree about comparing dice with a number. Leave the comparison out."),
    (r"^ *[.,]\d", "Use whole numbers without separators. For half, type 1d6/2."),
    (r"^ *(?:x *\d|\( *(?:\d+ *[-+*/)]|\d*d\d))", "To multiply, type *, like 2*(1d6+1) or 1d6*2."),
    (rf"^ +(?:adv|dis){WORD_END}", "For advantage type 2d20kh, and for disadvantage 2d20kl."),
    (
        rf"^ +(?:(?:{LOOSE_MODIFIER})+{WORD_END}|(?:keep|drop) +(?:the +)?(?:\d|highest|lowest))",
        "Write dice and what they do with no space, like 2d6, 4d6kh3 or 1d6!, and join dice with +.",
    ),
    (
        rf"^ +(?:[%^!\]]|(?:(?:plus|minus|times) +)?\d+{WORD_END})"
        r"|\b\d*d(?:\d|%)|(?:[+*]|(?<!\w)[-/]) *\d",
        "Part of the label looks like dice or arithmetic. Put all of the sum first, like 1d6+1d4+2 fire.",
    ),
    (rf"^ +{FOREIGN_LETTER} ?\d+ *$", "Dice are written with a d, like 2d6."),
    (r"^[^ ]", "Type dice like 2d6+3, with a space before a label."),
]


def read_label(rest: str) -> str:
    """The label in what is left after the expression, as it was typed."""
    readable = plain(rest)
    if separator := SEPARATOR.match(readable):
        rest, readable = " " + rest[separator.end() :], " " + readable[separator.end() :]
    unmarked = readable.partition("#")[0]
    if not unmarked.strip():
        return rest[len(unmarked) + 1 :]
    refuse_instruction(rest[: len(unmarked)])
    for pattern, advice in NOT_A_LABEL:
        if re.search(pattern, unmarked):
            raise _refusal(rest, advice)
    return rest


def refuse_instruction(label: str) -> None:
    if advice := advice_for(plain(label)):
        raise _refusal(label, advice)


def _refusal(label: str, advice: str) -> DiceError:
    return DiceError(f"Could not read “{label.strip()}”. {advice} Anything after # is a label.")
