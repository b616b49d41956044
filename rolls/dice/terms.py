"""One dice term, such as 4d6ro1kh3: how it is written and when it makes sense."""

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rolls.dice.limits import MAX_SIDES, DiceError

# Two d6, read as tens and units.
D66 = 66
D66_FACES = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]

COMPARISONS = {"": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
COMPARISON_SPELLINGS = {"=": "", "≤": "<=", "≥": ">="}
SELECTION_SPELLINGS = {"k": "kh", "d": "dl", "pl": "dl", "ph": "dh"}

# Everything attached to the dice belongs to the term, so a typo is refused instead of becoming a label.
TERM = re.compile(r"(?P<count>\d*)d(?P<sides>\d+|%)(?P<modifiers>[a-z\d!<>=≤≥]*)")
MODIFIER = re.compile(
    r"(?P<selection>k[hl]?|d[hl]?|p[hl])(?P<count>\d*)"
    r"|(?P<reroll>r[or]?)(?P<comparison><=|>=|[<>=≤≥]|)(?P<face>\d*)"
    r"|(?P<explosion>[!xe])(?P<trigger>[<>=≤≥]*\d*)"
)


@dataclass(frozen=True)
class Reroll:
    once: bool
    comparison: str
    face: int

    def matches(self, face: int) -> bool:
        return bool(COMPARISONS[self.comparison](face, self.face))

    def __str__(self) -> str:
        return f"{'ro' if self.once else 'rr'}{self.comparison}{self.face}"


@dataclass(frozen=True)
class Selection:
    keep: bool
    highest: bool
    count: int

    def __str__(self) -> str:
        return f"{'k' if self.keep else 'd'}{'h' if self.highest else 'l'}{self.count}"


@dataclass(frozen=True)
class Term:
    count: int
    sides: int
    reroll: Reroll | None = None
    explodes: bool = False
    selection: Selection | None = None

    @property
    def faces(self) -> Sequence[int]:
        return D66_FACES if self.sides == D66 else range(1, self.sides + 1)

    def __str__(self) -> str:
        explosion = "!" if self.explodes else ""
        return f"{self.count}d{self.sides}{self.reroll or ''}{explosion}{self.selection or ''}"


def read_term(written: re.Match[str]) -> Term:
    """Build the term from a match of TERM."""
    term = Term(int(written["count"] or 1), 100 if written["sides"] == "%" else int(written["sides"]))
    if term.count == 0:
        raise DiceError("Roll at least one die, like 1d6.")
    if not 1 <= term.sides <= MAX_SIDES:
        raise DiceError(f"A die has from 1 to {MAX_SIDES:,} sides, like d6 or d100.")

    rest = written["modifiers"]
    while rest:
        modifier = MODIFIER.match(rest)
        if not modifier:
            raise _unknown_modifier(term, written["modifiers"])
        term = _modified(term, modifier, written["modifiers"])
        rest = rest[modifier.end() :]

    _require_an_end(term)
    _require_dice_left(term)
    return term


def _modified(term: Term, modifier: re.Match[str], modifiers: str) -> Term:
    if modifier["selection"] and not term.selection:
        code = SELECTION_SPELLINGS.get(modifier["selection"], modifier["selection"])
        selection = Selection(keep="k" in code, highest="h" in code, count=int(modifier["count"] or 1))
        return replace(term, selection=selection)
    if modifier["reroll"] and modifier["face"] and not term.reroll:
        changed = replace(term, reroll=_read_reroll(term, modifier))
    elif modifier["explosion"] and not term.explodes:
        _require_top_face(term, modifier)
        changed = replace(term, explodes=True)
    else:
        raise _unknown_modifier(term, modifiers)
    if term.selection:
        raise DiceError(f"Dice rollers disagree about that order. Keep or drop last: {changed}.")
    return changed


def _read_reroll(term: Term, modifier: re.Match[str]) -> Reroll:
    comparison = COMPARISON_SPELLINGS.get(modifier["comparison"], modifier["comparison"])
    face = int(modifier["face"])
    if modifier["reroll"] == "r":
        raise DiceError(
            f"Dice rollers disagree about “r”. Type {term}ro{comparison}{face} to roll again once, "
            f"or {term}rr{comparison}{face} to roll again for as long as it matches."
        )
    return Reroll(modifier["reroll"] == "ro", comparison, face)


def _require_top_face(term: Term, modifier: re.Match[str]) -> None:
    trigger = modifier["trigger"]
    if modifier["explosion"] == "x" and trigger.isdigit():
        raise DiceError(
            f"“x{trigger}” could mean two things. Type {term}*{trigger} to multiply, or {term}! to explode."
        )
    if trigger not in ("", str(term.sides), f"={term.sides}"):
        raise DiceError(f"Dice explode on their top face only. Type {term}! for that.")


def _unknown_modifier(term: Term, modifiers: str) -> DiceError:
    if re.search(r"(?<![or])[<>≤≥]|c[sf]|^=", modifiers):
        return DiceError(f"Dice rollers disagree about comparing dice with a number. Type {term} and read the faces.")
    return DiceError(
        f"“{modifiers}” is not something dice can do here. They can keep (4d6kh3), drop (4d6dl1), "
        "explode (1d6!) and roll again (2d6ro1), each once. Put a space before a label."
    )


def _require_an_end(term: Term) -> None:
    last_faces = set(term.faces)
    if term.explodes:
        last_faces.remove(term.sides)
    if term.reroll and not term.reroll.once:
        last_faces = {face for face in last_faces if not term.reroll.matches(face)}
    if not last_faces:
        raise DiceError(f"{term} would never end. Leave a face that stops it, like 1d6! or 1d6rr1.")


def _require_dice_left(term: Term) -> None:
    selection = term.selection
    if not selection:
        return
    if (selection.count if selection.keep else term.count - selection.count) < 1:
        raise DiceError(f"{term} leaves no dice to count. Keep at least one, like 4d6kh3 or 4d6dl1.")
    if selection.count > term.count and not term.explodes:
        raise DiceError(f"{term} keeps more dice than it rolls. Keep {term.count} or fewer.")
