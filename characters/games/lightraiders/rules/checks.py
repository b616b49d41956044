"""Checks of a rating against a Difficulty Level (DL)."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

CHECK_DIE = 100


class Direction(StrEnum):
    AT_OR_OVER = "over"
    AT_OR_UNDER = "under"


@dataclass(frozen=True)
class Target:
    """A cell of the Success Grid, with the campaign's way of reading it."""

    number: int
    direction: Direction
    sides: int = CHECK_DIE

    def passes(self, face: int) -> bool:
        return face >= self.number if self.direction == Direction.AT_OR_OVER else face <= self.number

    @property
    def chance(self) -> Fraction:
        return _chance(self)


@lru_cache(maxsize=512)
def _chance(target: Target) -> Fraction:
    return Fraction(sum(map(target.passes, range(1, target.sides + 1))), target.sides)


def house_target(rating: int, dl: int) -> Target:
    """Our own grid, not the book's. It is always a d100 rolled at or under, so the target is the chance."""
    return Target(max(5, min(95, 50 + 10 * (rating - dl))), Direction.AT_OR_UNDER)
