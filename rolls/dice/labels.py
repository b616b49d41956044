"""Tell a label from notation that went wrong."""

import re

from rolls.dice.limits import DiceError
from rolls.dice.typography import plain

WORD_END = r"(?= |$|[\[#]|[-+*/] *[\d(])"
LOOSE_MODIFIER = r"(?:k[hl]?|d[hl]?|p[hl]|r[or]?|c[sf]|[!xe])[<>=≤≥]*\d*"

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
    (r"^[^ ]", "Type dice like 2d6+3, with a space before a label."),
]


def read_label(rest: str) -> str:
    """The label in what is left after the expression, as it was typed."""
    unmarked = plain(rest).partition("#")[0]
    if unmarked.strip():
        for pattern, advice in NOT_A_LABEL:
            if re.search(pattern, unmarked):
                raise DiceError(f"Could not read “{rest.strip()}”. {advice} Anything after # is a label.")
        return rest
    return rest[len(unmarked) + 1 :]
