"""Dice notation: reading it, and rolling it with whatever source of faces the caller brings."""

from rolls.dice.commands import Line, read_line
from rolls.dice.limits import DiceError
from rolls.dice.rolling import Die, Draw, Result, check, maximum, roll, to_keep

__all__ = ["DiceError", "Die", "Draw", "Line", "Result", "check", "maximum", "read_line", "roll", "to_keep"]
