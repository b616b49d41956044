"""Parse typed notation into an expression tree and a label."""

import re
from dataclasses import dataclass

from rolls.dice.labels import DASH, read_label, refuse_instruction
from rolls.dice.limits import MAX_BRACKETS, MAX_DICE, MAX_LENGTH, MAX_NUMBER, DiceError
from rolls.dice.terms import TERM, Term, read_term
from rolls.dice.typography import plain


@dataclass(frozen=True)
class Operation:
    left: "Node"
    sign: str
    right: "Node"

    def __str__(self) -> str:
        return f"{self.left}{self.sign}{self.right}"


@dataclass(frozen=True)
class Negative:
    inner: "Node"

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(frozen=True)
class Brackets:
    inner: "Node"

    def __str__(self) -> str:
        return f"({self.inner})"


Node = int | Term | Operation | Negative | Brackets


@dataclass(frozen=True)
class Expression:
    tree: Node
    notation: str
    label: str


def parse(text: str) -> Expression:
    text = text.strip()
    if not text:
        raise DiceError("Type some dice, like 2d6+3.")
    if len(text) > MAX_LENGTH:
        raise DiceError(f"A roll can be up to {MAX_LENGTH} characters long, label included. Shorten it.")
    if re.match(r"[-+] *d[\d%]", plain(text)):
        raise DiceError(
            "Some tools read a sign before the d as advantage or disadvantage. "
            "Type 2d20kh for the higher of two dice, 2d20kl for the lower, or -1d20 for a negative total."
        )
    return _Parser(text).expression()


class _Parser:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = plain(typed)
        self.position = 0
        self.tokens: list[str] = []
        self.labels: list[str] = []
        self.dice_count = 0

    def expression(self) -> Expression:
        tree = self.sum(depth=0)
        self.labels.append(read_label(self.typed[self.position :]))
        label = ", ".join(" ".join(label.split()) for label in self.labels if label.strip())
        notation = str(tree)
        if len(notation) > MAX_LENGTH:
            # Spelling out d6 as 1d6 must not make a roll too long to repeat.
            notation = "".join(self.tokens)
        return Expression(tree, notation, label)

    def sum(self, depth: int) -> Node:
        node = self.product(depth)
        while not re.compile(DASH).match(self.text, self.position) and (sign := self.take(r"[-+]")):
            node = Operation(node, sign[0], self.product(depth))
        return node

    def product(self, depth: int) -> Node:
        node = self.signed(depth)
        while sign := self.take(r"[*/]"):
            node = Operation(node, sign[0], self.signed(depth))
        return node

    def signed(self, depth: int) -> Node:
        sign = self.take(r"[-+]")
        node = self.operand(depth)
        self.bracketed_labels()
        return Negative(node) if sign and sign[0] == "-" else node

    def operand(self, depth: int) -> Node:
        if written := self.take(TERM):
            term = read_term(written)
            self.dice_count += term.count
            if self.dice_count > MAX_DICE:
                raise DiceError(f"One roll can throw up to {MAX_DICE} dice. Roll fewer at a time.")
            return term
        if self.take(r"\d*df?\b"):
            raise DiceError("Put the number of sides straight after the d, like 2d6.")
        if digits := self.take(r"\d+"):
            if int(digits[0]) > MAX_NUMBER:
                raise DiceError(f"Numbers can go up to {MAX_NUMBER:,}. Use a smaller one.")
            return int(digits[0])
        if self.take(r"\("):
            return self.brackets(depth + 1)
        if rest := self.typed[self.position :].strip():
            raise DiceError(f"Expected dice or a number at “{rest}”. Type something like 2d6+3 # label.")
        raise DiceError(f"Dice or a number must follow the last “{self.tokens[-1]}”, like 2d6+3.")

    def brackets(self, depth: int) -> Brackets:
        if depth > MAX_BRACKETS:
            raise DiceError(f"Brackets can go {MAX_BRACKETS} deep. Take some out.")
        inner = self.sum(depth)
        if not self.take(r"\)"):
            raise DiceError("A “(” needs its “)”, with any label after it, like (1d6+1)*2 fire.")
        return Brackets(inner)

    def bracketed_labels(self) -> None:
        while self.text.startswith("[", start := self.next_token_start()):
            end = self.text.find("]", start)
            if end < 0:
                raise DiceError("A “[” needs its “]”, like 1d6[fire].")
            label = self.typed[start + 1 : end]
            if label.startswith("# "):
                label = label[2:]
            else:
                refuse_instruction(label)
            self.labels.append(label)
            self.position = end + 1

    def take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        found = re.compile(pattern).match(self.text, self.next_token_start())
        if found:
            self.position = found.end()
            self.tokens.append(found[0])
        return found

    def next_token_start(self) -> int:
        return len(self.text) - len(self.text[self.position :].lstrip())
