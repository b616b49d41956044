"""Decide what a line in the table's text box is: a roll, a table to roll, a message or a whisper."""

import re
from dataclasses import dataclass
from typing import Literal

from rolls.dice.dialects import advice_for_line
from rolls.dice.limits import DiceError
from rolls.dice.rolling import check
from rolls.dice.typography import plain

Audience = Literal["everyone", "private", "blind"]

ROLL_COMMANDS: dict[str, Audience] = {
    "/r": "everyone",
    "/roll": "everyone",
    "!r": "everyone",
    "!roll": "everyone",
    "/gmroll": "private",
    "/gmr": "private",
    "/sr": "private",
    "/selfroll": "private",
    "/br": "blind",
    "/blindroll": "blind",
}
WHISPER_COMMANDS = ("/w", "/whisper")

# Pasted text can start with marks that take no room, which must not hide a secret command.
LEADING_BLANKS = re.compile(r"^[\s\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]+")
# !gmroll and \gmroll count too: they are mistyped secret rolls, and must not be posted as messages.
COMMAND = re.compile(r"/[a-z]*|[!\\][a-z]+")
STARTS_WITH_DICE = re.compile(
    r"""
    (?: [ (+-] | \d+ (?:[.,]\d+)? [ )]* [-+*/x(] )*          # arithmetic before the first die
    (?: (?: \d+ (?:[.,]\d+)? [ ]* )? d (?:\d++|%)
        (?! ['’]?s\b | \? )                                  # but "d20s" and "d20?" are talk about dice
      | \d+ d (?: f\b | [ ]* (?: [-+*/] [ ]* )? \d* $ )      # 4dF, 2d+3, 2d 6: the sides are missing
    )
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Line:
    kind: Literal["roll", "table", "message", "whisper"]
    text: str
    audience: Audience | None = None


def read_line(text: str) -> Line:
    """Raises DiceError for an empty line, an unknown command or dice that cannot be rolled."""
    text = LEADING_BLANKS.sub("", text).rstrip()
    if not text:
        raise DiceError("Type dice, like 2d6+3, or a message.")
    readable = plain(text)
    if command := COMMAND.match(readable):
        return _read_command(command[0], text[command.end() :].strip())
    if STARTS_WITH_DICE.match(readable):
        check(text)
        return Line("roll", text)
    if advice := advice_for_line(readable):
        raise DiceError(f"That looks like a roll, so it was not sent. {advice}")
    return Line("message", text)


def _read_command(command: str, rest: str) -> Line:
    if command in ROLL_COMMANDS:
        check(rest)
        return Line("roll", rest, ROLL_COMMANDS[command])
    if command == "/table":
        if not rest:
            raise DiceError("To roll a random table, type /table, then its name, then any modifier, like +2.")
        return Line("table", rest)
    if command in WHISPER_COMMANDS:
        if not rest:
            raise DiceError("To whisper, type /w, then a name, then the message.")
        return Line("whisper", rest)
    raise DiceError(
        f"“{command[:20]}” is not a command, so nothing was sent. "
        "Type /r to roll, /gmroll to roll privately, /br to roll blind, /table for a random table or /w to whisper."
    )
