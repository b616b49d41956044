"""Throw the dice of an expression and work out its total."""

import operator
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from rolls.dice.instructions import advice_for
from rolls.dice.limits import MAX_DICE, MAX_KEPT_LENGTH, MAX_TOTAL, DiceError
from rolls.dice.notation import Brackets, Expression, Negative, Node, Operation, parse
from rolls.dice.terms import D66, Selection, Term
from rolls.dice.typography import plain

Draw = Callable[[int], int]

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


@dataclass(frozen=True)
class Die:
    sides: int
    face: int
    counted: bool = True
    exploded: bool = False


Piece = str | list[Die]


@dataclass(frozen=True)
class Result:
    total: int
    label: str
    notation: str
    working: list[Piece]

    @property
    def dice(self) -> list[Die]:
        """Every die, in the order thrown."""
        return [die for piece in self.working if isinstance(piece, list) for die in piece]


def roll(text: str, draw: Draw) -> Result:
    expression = parse(text)
    _on_top_faces(expression)  # Refuses 1d6/0 and the like before a die is thrown.
    return _evaluate(expression, _Thrower(draw).throw)


def check(text: str) -> str:
    """The canonical notation, or DiceError, without rolling."""
    return _on_top_faces(parse(text)).notation


def to_keep(text: str) -> str:
    """Like `check`, for dice that a sheet stores. A label goes in square brackets, so that more can be added."""
    result = _on_top_faces(parse(text))
    label = f"# {result.label}" if advice_for(plain(result.label)) else result.label
    notation = f"{result.notation}[{label}]" if label else result.notation
    if len(notation) > MAX_KEPT_LENGTH:
        raise DiceError(f"Dice to keep can be up to {MAX_KEPT_LENGTH} characters long, spelled out as in 1d100.")
    check(notation)
    return notation


def maximum(text: str) -> int:
    """The total with every die on its top face, and none exploding or rolled again."""
    return _on_top_faces(parse(text)).total


def _on_top_faces(expression: Expression) -> Result:
    return _evaluate(expression, lambda term: [Die(term.sides, term.sides)] * term.count)


class _Thrower:
    """Throws the terms of one roll, which share one allowance of dice."""

    def __init__(self, draw: Draw) -> None:
        self.draw = draw
        self.thrown = 0

    def throw(self, term: Term) -> list[Die]:
        # As at a real table: the whole handful first, then the extra throws that it earned.
        dice = []
        waiting = deque([term.reroll] * term.count)
        while waiting:
            reroll = waiting.popleft()
            face = self.face(term.sides)
            if reroll and reroll.matches(face):
                dice.append(Die(term.sides, face, counted=False))
                waiting.append(None if reroll.once else reroll)
            elif term.explodes and face == term.sides:
                dice.append(Die(term.sides, face, exploded=True))
                waiting.append(term.reroll)
            else:
                dice.append(Die(term.sides, face))
        return dice

    def face(self, sides: int) -> int:
        if sides == D66:
            return 10 * self.face(6) + self.face(6)
        if self.thrown == MAX_DICE:
            raise DiceError(f"With its extra throws, that roll passed {MAX_DICE} dice. Roll fewer at a time.")
        self.thrown += 1
        return self.draw(sides)


def _select(dice: list[Die], selection: Selection | None) -> list[Die]:
    if not selection:
        return dice
    standing = [place for place, die in enumerate(dice) if die.counted]
    standing.sort(key=lambda place: dice[place].face, reverse=selection.highest)
    dropped = standing[selection.count :] if selection.keep else standing[: selection.count]
    return [replace(die, counted=False) if place in dropped else die for place, die in enumerate(dice)]


def _evaluate(expression: Expression, throw: Callable[[Term], list[Die]]) -> Result:
    working: list[Piece] = []

    def value(node: Node) -> int:
        match node:
            case Term():
                dice = _select(throw(node), node.selection)
                working.append(dice)
                return sum(die.face for die in dice if die.counted)
            case Operation():
                left = value(node.left)
                working.append(node.sign)
                return ARITHMETIC[node.sign](left, value(node.right))
            case Negative():
                working.append("-")
                return -value(node.inner)
            case Brackets():
                working.append("(")
                inner = value(node.inner)
                working.append(")")
                return inner
            case int():
                working.append(str(node))
                return node

    try:
        total = value(expression.tree)
    except ZeroDivisionError:
        raise DiceError("That can divide by zero. Divide by something that is never 0, like 1d6/2.") from None
    if abs(total) > MAX_TOTAL:
        raise DiceError(f"A total must stay within {MAX_TOTAL:,} of zero. Use smaller numbers.")
    return Result(total, expression.label, expression.notation, working)
