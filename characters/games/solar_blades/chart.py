"""Attributes by Level, read from the ledger and laid out for an SVG."""

from dataclasses import dataclass
from itertools import groupby

from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.rules import Attribute

WIDTH, HEIGHT, MARGIN = 320, 170, 26


@dataclass
class Chart:
    scores: dict[int, dict[str, int]]
    """By Level: the Attributes as they last stood at it."""

    def __post_init__(self) -> None:
        values = [score for scores in self.scores.values() for score in scores.values()]
        self.low, self.high = min(values) - 1, max(values) + 1

    def _x(self, level: int) -> int:
        first, last = min(self.scores), max(self.scores)
        share = (level - first) / (last - first) if last > first else 0.5
        return round(MARGIN * 1.5 + share * (WIDTH - 2.5 * MARGIN))

    def _y(self, score: int) -> int:
        return round(HEIGHT - MARGIN - (score - self.low) / (self.high - self.low) * (HEIGHT - MARGIN - 8))

    @property
    def lines(self) -> list[tuple[Attribute, list[tuple[int, int]]]]:
        # Shifted a little sideways, so that equal scores do not hide each other.
        return [
            (
                each,
                [(self._x(level) + 4 * n - 6, self._y(scores[each])) for level, scores in self.scores.items()],
            )
            for n, each in enumerate(Attribute)
        ]

    @property
    def level_ticks(self) -> list[tuple[int, int]]:
        return [(level, self._x(level)) for level in list(self.scores)[:: len(self.scores) // 10 + 1]]

    @property
    def score_ticks(self) -> list[tuple[int, int]]:
        return [(score, self._y(score)) for score in range(self.low, self.high + 1, (self.high - self.low) // 6 + 1)]


def attributes_by_level(hero: Hero) -> Chart:
    lines = hero.changes.moved().filter(holding=None, stat__in=["level", *Attribute]).order_by("id")
    now: dict[str, int] = {}
    by_level: dict[int, dict[str, int]] = {}
    for _, entry_lines in groupby(lines, lambda line: line.entry_id):
        now |= {line.stat: line.after for line in entry_lines}
        by_level = {level: scores for level, scores in by_level.items() if level < now["level"]}
        by_level[now["level"]] = {each.value: now[each] for each in Attribute}
    return Chart(by_level)
