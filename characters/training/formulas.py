"""Ratings from formulas. A formula is parsed as arithmetic and walked; it is never run as code."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate

from rolls.dice.typography import plain

MAX_CODE = 16
MAX_LENGTH = 200
MAX_BRACKETS = 10
MAX_RATING = 9_999

NAME = re.compile(r"[A-Z][A-Z0-9_]*")
NUMBER = re.compile(r"[0-9]*\.?[0-9]+")
TOKEN = re.compile(rf"{NAME.pattern}|{NUMBER.pattern}|\S")
# Whole numbers stay `int` until a division, as that is many times faster.
Exact = int | Fraction
OPERATORS: dict[type[ast.operator], Callable[[Exact, Exact], Exact]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
}
ARITHMETIC_NODES = (ast.BinOp, ast.UnaryOp, ast.UAdd, ast.USub, ast.Name, ast.Load, ast.Constant, *OPERATORS)
EXAMPLE = "Use names, numbers, + - * / and brackets, like (A + 2*B) / 3."


class FormulaError(ValueError):
    """A refusal that a game master can read. `code` is the rating at fault, when there is one."""

    def __init__(self, cause: str, code: str = "") -> None:
        super().__init__(f"{code}: {cause}" if code else cause)
        self.cause = cause
        self.code = code


@dataclass(frozen=True, eq=False)
class Formula:
    text: str
    names: frozenset[str]
    tree: ast.expr

    def exact(self, values: Mapping[str, int]) -> Exact:
        return self._value(self.tree, values)

    def working(self, values: Mapping[str, int]) -> str:
        """The formula with a character's numbers in it: "(7 + 8) ÷ 2 = 7.5, rounded down to 7"."""
        numbers = NAME.sub(lambda name: str(values[name[0]]), self.text).replace("*", "×").replace("/", "÷")
        try:
            exact = self.exact(values)
        except FormulaError:
            return f"{numbers} divides by zero"
        if exact.denominator > 1:
            return f"{numbers} = {_two_places(exact)}, rounded down to {math.floor(exact)}"
        return numbers if numbers == str(exact) else f"{numbers} = {exact}"

    def _value(self, node: ast.expr, values: Mapping[str, int]) -> Exact:
        match node:
            case ast.Name():
                return values[node.id]
            case ast.Constant(int(whole)):
                return whole
            case ast.UnaryOp():
                value = self._value(node.operand, values)
                return -value if isinstance(node.op, ast.USub) else value
            case ast.BinOp():
                left, right = self._value(node.left, values), self._value(node.right, values)
                if isinstance(node.op, ast.Div) and right == 0:
                    raise FormulaError("The formula divides by zero.")
                return OPERATORS[type(node.op)](left, right)
            case _:
                # From the digits as written, because the parser's float for 0.1 is not exact.
                return Fraction(self.text[node.col_offset : node.end_col_offset])


@lru_cache(maxsize=1024)
def parse(typed: str) -> Formula:
    """Read one formula. Its `.text` is the same however it was spaced or capitalised."""
    text = _tidy(typed)
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"The formula is too long. The limit is {MAX_LENGTH} characters.")
    if max(accumulate((sign == "(") - (sign == ")") for sign in text)) > MAX_BRACKETS:
        raise FormulaError(f"The formula's brackets go more than {MAX_BRACKETS} deep.")
    if text.count("(") != text.count(")"):
        raise FormulaError("The formula's brackets do not pair up.")
    try:
        tree = ast.parse(text, mode="eval").body
    except SyntaxError:
        tree = None
    if tree is None or not all(isinstance(node, ARITHMETIC_NODES) for node in ast.walk(tree)):
        raise FormulaError(f"“{typed.strip()}” is not plain arithmetic. {EXAMPLE}")

    formula = Formula(text, _names_in(tree), tree)
    for node in ast.walk(tree):
        divisor = node.right if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div) else None
        if divisor and not _names_in(divisor) and formula._value(divisor, {}) == 0:
            raise FormulaError("The formula divides by zero.")
    return formula


class FormulaSet:
    """A campaign's formulas by code, checked against each other and against the game's core scores."""

    def __init__(self, formulas: Mapping[str, str], core: Iterable[str]) -> None:
        self.core = [code.upper() for code in core]
        self.formulas: dict[str, Formula] = {}
        known = {*self.core, *(code.upper() for code in formulas)}
        for code, text in formulas.items():
            try:
                self._add(code.upper(), parse(text), known)
            except FormulaError as error:
                raise FormulaError(error.cause, code.upper()) from None
        self.order = self._feeding_order()

    def ratings(self, scores: Mapping[str, int], *, strict: bool = True) -> dict[str, int]:
        """Every core score and rating by code, each rounded down before it feeds another.

        A rating that is given in `scores` was typed by hand, and stands in for its formula.
        Some scores can break a formula that others do not, and a sheet must still open then:
        without `strict`, a division by zero gives 0 and a runaway rating stops at the limit.
        """
        values = {code.upper(): score for code, score in scores.items()}
        for code in self.order:
            if code not in values:
                values[code] = self._rating(code, values, strict)
        return values

    def working(self, code: str, ratings: Mapping[str, int]) -> str:
        return self.formulas[code.upper()].working(ratings)

    def _add(self, code: str, formula: Formula, known: set[str]) -> None:
        if not NAME.fullmatch(code) or len(code) > MAX_CODE:
            raise FormulaError(
                f"A code is a letter from A to Z and then letters or digits, with no spaces, up to {MAX_CODE} in all."
            )
        if code in self.core or code in self.formulas:
            raise FormulaError("That code is already taken. Choose another.")
        if unknown := sorted(formula.names - known):
            raise FormulaError(
                f"Unknown name {', '.join(unknown)}. "
                f"Use a core score ({', '.join(self.core)}) or the code of another rating."
            )
        self.formulas[code] = formula

    def _feeding_order(self) -> list[str]:
        needs = {code: sorted(formula.names) for code, formula in self.formulas.items()}
        try:
            return [code for code in TopologicalSorter(needs).static_order() if code in needs]
        except CycleError as error:
            cycle = error.args[1][::-1]
            raise FormulaError(f"The formulas go round in a cycle: {' needs '.join(cycle)}.", cycle[0]) from None

    def _rating(self, code: str, values: Mapping[str, int], strict: bool) -> int:
        try:
            formula = self.formulas[code]
            rating = _rounded_down(formula, *(values[name] for name in formula.names))
        except FormulaError:
            if strict:
                raise FormulaError("The formula divides by zero with these scores.", code) from None
            return 0
        if strict and abs(rating) > MAX_RATING:
            raise FormulaError(f"The formula gives a rating beyond {MAX_RATING:,}.", code)
        return max(-MAX_RATING, min(MAX_RATING, rating))


@lru_cache(maxsize=8192)
def _rounded_down(formula: Formula, *inputs: int) -> int:
    """Each roll and sheet works out every rating, nearly always from the numbers of last time."""
    return math.floor(formula.exact(dict(zip(formula.names, inputs, strict=True))))


@lru_cache(maxsize=64)
def formula_set(formulas: tuple[tuple[str, str], ...], core: tuple[str, ...]) -> FormulaSet:
    """Every roll and every sheet needs the set, and it seldom changes."""
    return FormulaSet(dict(formulas), core)


def _tidy(typed: str) -> str:
    # In capitals no name is a Python keyword. A leading "=" is a spreadsheet habit.
    tokens = TOKEN.findall(plain(typed).strip().removeprefix("=").upper())
    if not tokens:
        raise FormulaError(f"The formula is empty. {EXAMPLE}")
    text = ""
    after_value = False
    for token in tokens:
        is_value = bool(NAME.fullmatch(token) or NUMBER.fullmatch(token))
        if not is_value and token not in "+-*/()":
            raise FormulaError(f"“{token}” is not plain arithmetic. {EXAMPLE}")
        if after_value and (is_value or token == "("):
            raise FormulaError(f"A sign is missing before “{token}”, so this is not plain arithmetic. {EXAMPLE}")
        text += f" {token} " if after_value and token in "+-/" else re.sub(r"^0+(?=\d)", "", token)
        after_value = is_value or token == ")"
    return text


def _names_in(tree: ast.expr) -> frozenset[str]:
    return frozenset(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))


def _two_places(number: Exact) -> str:
    # Cut off, not rounded: 7.999 must not read "8, rounded down to 7".
    hundredths = abs(Fraction(number)) * 100
    whole, places = divmod(int(hundredths), 100)
    digits = f"{'-' if number < 0 else ''}{whole}.{places:02}"
    return digits.rstrip("0") if hundredths.denominator == 1 else f"{digits}…"
