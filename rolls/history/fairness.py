"""Are the dice rigged? Every face thrown counts: dropped dice, spare dice and voided rolls too."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from rolls.history.probability import evenness

# Pearson's test is sound once every bar expects this many.
LEAST_EXPECTED = 5
# The chance that a page of fair dice raises any alarm at all.
FALSE_ALARMS = 0.01
MOST_BARS = 20
BANDS = 10
MOST_DICE = 12


@dataclass
class Bar:
    label: str
    width: int
    count: int
    expected: float


@dataclass
class Die:
    sides: int
    typed: bool
    faces: Counter[int]
    threshold: float = FALSE_ALARMS

    @property
    def throws(self) -> int:
        return self.faces.total()

    @cached_property
    def bars(self) -> list[Bar]:
        """One for each face, or for a die as large as the d100, for each tenth of its faces."""
        count = self.sides if self.sides <= MOST_BARS else BANDS
        bands = [range(n * self.sides // count + 1, (n + 1) * self.sides // count + 1) for n in range(count)]
        return [
            Bar(
                f"{band[0]}–{band[-1]}" if len(band) > 1 else str(band[0]),
                len(band),
                sum(self.faces[face] for face in band),
                self.throws * len(band) / self.sides,
            )
            for band in bands
        ]

    @property
    def needed(self) -> int:
        return ceil(LEAST_EXPECTED * self.sides / min(bar.width for bar in self.bars))

    @cached_property
    def evenness(self) -> float | None:
        """None while there are too few throws to tell."""
        if self.throws < self.needed:
            return None
        return evenness([bar.count for bar in self.bars], [bar.expected for bar in self.bars])

    @property
    def is_suspect(self) -> bool:
        return self.evenness is not None and self.evenness < self.threshold


def dice_thrown(throws: Mapping[tuple[int, int, bool], int]) -> list[Die]:
    """From how often each (sides, face, typed in) came up: the kinds thrown most, the server's before real ones."""
    faces: dict[tuple[int, bool], Counter[int]] = defaultdict(Counter)
    for (sides, face, typed), times in throws.items():
        if sides > 1:
            faces[sides, typed][face] += times
    found = [Die(sides, typed, counts) for (sides, typed), counts in faces.items()]
    found = sorted(found, key=lambda die: (-die.throws, die.sides, die.typed))[:MOST_DICE]
    tested = [die for die in found if die.evenness is not None]
    for die in tested:
        die.threshold = FALSE_ALARMS / len(tested)
    return sorted(found, key=lambda die: die.typed)
