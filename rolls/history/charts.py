"""Where things go in the SVG charts of `templates/history/charts/`."""

from dataclasses import dataclass
from datetime import datetime
from math import ceil, sqrt
from typing import Any

from django.db.models import QuerySet

from campaign.models import Entry
from rolls.history.fairness import Die
from rolls.history.tallies import HAS_ODDS, Tally
from rolls.models import PASSED

LEFT, RIGHT, TOP, BOTTOM = 30, 314, 12, 132
MOST_POINTS = 80


@dataclass
class Point:
    """The running score after some tests."""

    at: datetime
    tests: int
    passed: int
    expected: float
    variance: float

    @property
    def surplus(self) -> float:
        return self.passed - self.expected

    @property
    def usual(self) -> float:
        """The surplus stays within this about 19 times in 20."""
        return 1.96 * sqrt(self.variance)


def luck_over_time(rolls: QuerySet[Any], tests: int) -> list[Point]:
    step = ceil(tests / MOST_POINTS)
    samples, passed, expected, variance = {}, 0, 0.0, 0.0
    # Ordered by id alone, PostgreSQL would walk the whole table to find one session's rolls.
    in_order = rolls.filter(HAS_ODDS).order_by("entry__at", "pk").values_list("pk", "shown_outcome", "shown_chance")
    for number, (pk, outcome, chance) in enumerate(in_order[:tests].iterator(), 1):
        passed += outcome in PASSED
        expected += chance
        variance += chance * (1 - chance)
        if number % step == 0 or number == tests:
            samples[pk] = (number, passed, expected, variance)
    times = dict(Entry.objects.filter(pk__in=samples).values_list("pk", "at"))
    return [Point(times[pk], *figures) for pk, figures in samples.items()]


def luck_chart(points: list[Point]) -> dict[str, Any]:
    reach = ceil(max(1, *(max(abs(point.surplus), point.usual) for point in points)))
    middle = (TOP + BOTTOM) // 2

    def place(tests: int, surplus: float) -> str:
        return f"{LEFT + (RIGHT - LEFT) * tests / points[-1].tests:.1f},{middle - (middle - TOP) * surplus / reach:.1f}"

    above, below = ([place(point.tests, sign * point.usual) for point in points] for sign in (1, -1))
    return {
        "line": " ".join([place(0, 0), *(place(point.tests, point.surplus) for point in points)]),
        "band": " ".join([place(0, 0), *above, *reversed(below)]),
        "ticks": [(f"+{reach}", TOP), ("0", middle), (f"−{reach}", BOTTOM)],
    }


def histogram(die: Die) -> dict[str, Any]:
    highest = max(max(bar.count, bar.expected) for bar in die.bars)
    slot = (RIGHT - LEFT) / len(die.bars)

    def y(count: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * count / highest, 1)

    return {
        "highest": round(highest),
        "bars": [
            {
                "label": bar.label.partition("–")[0] + "+" * (bar.width > 1),
                "left": round(LEFT + slot * n, 1),
                "right": round(LEFT + slot * (n + 1), 1),
                "x": round(LEFT + slot * (n + 0.1), 1),
                "middle": round(LEFT + slot * (n + 0.5), 1),
                "width": round(slot * 0.8, 1),
                "y": y(bar.count),
                "height": round(BOTTOM - y(bar.count), 1),
                "expected": y(bar.expected),
            }
            for n, bar in enumerate(die.bars)
        ],
    }


def outcome_bar(tally: Tally) -> dict[str, Any]:
    """In percent of the width. The mark is left out where some odds are unknown, as it would mislead."""
    parts, before = [], 0
    for outcome, count in tally.outcomes:
        if count:
            x, width = (round(100 * each / tally.tests, 2) for each in (before, count))
            parts.append({"outcome": outcome, "x": x, "width": width, "passed": outcome in PASSED})
        before += count
    return {"parts": parts, "mark": None if tally.without_odds else round(100 * tally.expected / tally.tests, 2)}
