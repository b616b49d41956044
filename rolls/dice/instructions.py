"""Words and flags that tell dice what to do. Tools and games disagree about them, so they get advice, not a guess."""

import re

SECRECY = "To keep a roll secret, start with /gmroll or /br, or choose Private or Blind."
ADVANTAGE = "For two dice of which one counts, type 2d20kh (the higher) or 2d20kl (the lower)."
SECRET_COMMANDS = "gmroll|gmr|selfroll|sr|blindroll|br|groll|proll"
# Each is matched against one whole word. The first kind that is present gives the advice.
INSTRUCTIONS = [
    (
        r"[ph]|w|gm|dm|priv|private(?:ly)?|secret(?:ly)?|hid(?:e|den)|blind(?:ly)?|whisper(?:ed)?|self|ephemeral"
        r"|geheim|verdeckt|privat|priv[ée]e?|cach[ée]e?|secreto|oculto|privado|segreto|privato"
        rf"|{SECRET_COMMANDS}",
        SECRECY,
    ),
    (
        r"(?:dis)?adv|dis|(?:dis)?advantaged?|ea|pos|neg|positive|negative|boons?|banes?|(?:mis)?fortune"
        r"|vorteil|nachteil|(?:d[ée]s)?avantage|(?:des)?ventaja|(?:des)?vantagem|s?vantaggio",
        ADVANTAGE,
    ),
    (
        r"keep(?:ing)?|drop(?:ping)?|discard|high(?:er|est)?|low(?:er|est)?|best|worst|better|worse|top|bottom"
        r"|l|(?:k[hlm]?|d[hl]|p[hl])\d*",
        "To keep or drop dice, type it with no space, like 2d20kh, 2d20kl or 4d6dl1.",
    ),
    (r"explod(?:e|es|ing)|open-?ended|aces|acing|i?e\d*|xo\d*", "To explode on the top face, type 1d6!."),
    (r"re-?roll(?:s|ing)?|again|(?:ir|r[ora]?)\d+", "To roll again, type 2d6ro1 (once) or 2d6rr1 (until it stops)."),
    (
        r"hal(?:f|ve|ved)|doubled?|tripled?|twice|thrice|times|plus|minus|divided|x\d+|\d+x",
        "Write arithmetic with signs, like 1d6+1, 1d6*2 or 1d6/2. For separate rolls, use Repeat.",
    ),
    (
        r"max|min|maximi[sz]ed?|maximum|minimum|average|avg|sort(?:ed)?|separately|successes|s|nr|ul"
        r"|(?:t|tl|f|b|mi|ma|min|max|c[sf])\d+",
        "Dice here can keep (4d6kh3), drop (4d6dl1), explode (1d6!) and roll again (2d6ro1). Leave that out.",
    ),
]
# These say nothing by themselves: "with the two highest dice".
FILLER = re.compile(
    r"\d+s?|a|an|the|with|at|on|in|of|to|by|and|then|only|all|any|for|me|my|it|use|using|take|taking|pick|choose"
    r"|roll(?:s|ed)?|die|dice|results?|ones?|two|three|four|six(?:es)?|once"
    r"|without|remove|ignore|except|whichever|is|has|have|just|no"
)
# Even beside a label, these can only be meant to hide the roll.
SECRET_FLAG = re.compile(
    rf"""
    ^[ ]* (?: p\b (?![.'’-]) | whisper [ ]+ to\b )
    | (?<![^ ]) (?: --? (?:[ph]|gm|private|secret|hidden|hide|blind) | [/!] (?:{SECRET_COMMANDS}|w) ) \b
    | (?<![^ ]) (?: p | private(?:ly)? | secretly | in [ ] secret | gmroll | not [ ] public
                  | (?:gm|dm|master) [ ] only | (?:to|for) [ ] (?:the [ ])? (?:gm|dm|game [ ] master)
                  | (?:just|only) [ ] (?:for|to) [ ] me ) [ .!]* $
    """,
    re.VERBOSE,
)
# And these, only to add a die. "Create an advantage" and "take advantage of him" are labels.
ADVANTAGE_FLAG = re.compile(
    r"^ *(?:dis)?advantage\b(?! of\b)|\b(?:with|at|has|have) (?:an? )?(?:dis)?advantage\b"
    r"|(?<!\ban)(?<!\bthe) (?:adv|dis|disadv|(?:dis)?advantage)[ .!]*$"
)
WORD = re.compile(r"\w+(?:-\w+)*")


def instruction_in(word: str) -> bool:
    return any(re.fullmatch(pattern, word) for pattern, _ in INSTRUCTIONS)


def may_come_first(word: str) -> bool:
    """As in "secret 1d20" and "adv 1d20". Other instructions follow the dice, so "best d20" is talk."""
    return any(re.fullmatch(pattern, word) for pattern, advice in INSTRUCTIONS if advice in (SECRECY, ADVANTAGE))


def advice_for(label: str) -> str:
    """What to type instead, if this label or one of its clauses is wholly an instruction. It is `plain` text."""
    if SECRET_FLAG.search(label):
        return SECRECY
    label = label.replace("w/", "with ")
    if ADVANTAGE_FLAG.search(label):
        return ADVANTAGE
    for clause in re.split(r"[,;:!()\[\]]| - ", label):
        words = [word for word in WORD.findall(clause) if not FILLER.fullmatch(word)]
        if words and all(map(instruction_in, words)):
            return next(advice for pattern, advice in INSTRUCTIONS if any(re.fullmatch(pattern, w) for w in words))
    return ""
