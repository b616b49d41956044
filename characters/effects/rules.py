"""What a condition does to a roll. The game says what a roll tests, and how dice of both kinds combine."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Kind(StrEnum):
    POSITIVE = "positive"
    NEGATIVE = "negative"
    DIFFICULTY = "difficulty"
    SET = "set"
    ADD = "add"
    HALVE = "halve"


DICE = (Kind.POSITIVE, Kind.NEGATIVE)
# In the order that they apply.
SCORE_CHANGES = (Kind.SET, Kind.ADD, Kind.HALVE)
WITH_AMOUNT = (Kind.DIFFICULTY, Kind.SET, Kind.ADD)


class Side(StrEnum):
    OWN = "own"
    AGAINST = "against"
    BOTH = "both"


def wording(kind: str, amount: int) -> str:
    signed = f"{amount:+d}".replace("-", "−")
    return {
        Kind.POSITIVE: "Positive Die",
        Kind.NEGATIVE: "Negative Die",
        Kind.DIFFICULTY: f"Difficulty {signed}",
        Kind.SET: f"score set to {amount}",
        Kind.ADD: f"score {signed}",
        Kind.HALVE: "score halved",
    }[Kind(kind)]


@dataclass(frozen=True)
class Effect:
    name: str
    kind: str
    amount: int = 0
    side: str = Side.OWN
    tests: tuple[str, ...] = ()
    """With none, it is for all."""
    rival: str = ""
    """The name of the only figure whose rolls against the bearer it affects, if it is so limited."""
    key: str = ""
    rival_id: int | None = None
    """None for a named rival means that it stayed in another campaign, so the effect applies to nobody."""
    test_names: tuple[str, ...] = ()
    """What to call its `tests`, where they are codes."""
    bearer: str = ""

    def __str__(self) -> str:
        return f"{self.name}: {self.does}"

    @property
    def with_bearer(self) -> str:
        return f"{self.bearer}, {self}" if self.bearer else str(self)

    @property
    def does(self) -> str:
        words = wording(self.kind, self.amount)
        if self.tests:
            words += f" to {', '.join(self.test_names or self.tests)}"
        if self.side == Side.OWN:
            return words
        if self.rival:
            words += f" for {self.rival}"
        return f"{words} against them" if self.side == Side.AGAINST else f"{words}, by and against them"

    def covers(self, tested: Collection[str]) -> bool:
        return not self.tests or any(each in tested for each in self.tests)

    @property
    def is_for_bearer(self) -> bool:
        return self.side != Side.AGAINST

    def is_for_rival(self, rollers: Iterable[Any]) -> bool:
        return self.side != Side.OWN and (not self.rival or any(each.pk == self.rival_id for each in rollers))


def dice(effects: Iterable[Effect]) -> list[str]:
    return [each.kind for each in effects if each.kind in DICE]


def added_difficulty(effects: Iterable[Effect]) -> int:
    return sum(each.amount for each in effects if each.kind == Kind.DIFFICULTY)


def score_changes(effects: Iterable[Effect]) -> list[Effect]:
    """In order. Of several that set the score, the lowest comes last and so stands."""
    changes = (each for each in effects if each.kind in SCORE_CHANGES)
    return sorted(changes, key=lambda each: (SCORE_CHANGES.index(Kind(each.kind)), -each.amount))


def _changed(score: int, effect: Effect) -> int:
    if effect.kind == Kind.SET:
        return effect.amount
    return score + effect.amount if effect.kind == Kind.ADD else score // 2


def changed_score(score: int, effects: Iterable[Effect]) -> int:
    for each in score_changes(effects):
        score = _changed(score, each)
    return max(0, score)


def possible_scores(scores: Iterable[int], effects: Iterable[Effect]) -> set[int]:
    """All that these scores can come to, whichever of the effects are left out."""
    found = set(scores)
    for each in score_changes(effects):
        found |= {_changed(score, each) for score in found}
    return {max(0, score) for score in found}
