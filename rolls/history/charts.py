"""Where things go in the SVG charts of `templates/history/charts/`."""

from math import ceil
from typing import Any

from rolls.history.fairness import Die
from rolls.history.statistics import Point
from rolls.history.tallies import Tally
from rolls.models import PASSED

LEFT, RIGHT, TOP, BOTTOM = 30, 314, 12, 132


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
                "label": bar.label.partition("–")[0] + ("+" if bar.width > 1 else ""),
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
