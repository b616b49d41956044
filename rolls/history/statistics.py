"""One pass over any number of rolls, for the statistics page.

A GROUP BY for each chart would have SQLite sort the whole history again and again.
"""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from math import sqrt
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast

from campaign.feed.models import Entry
from rolls.history.tallies import JUDGED, RESULT_COLUMNS, Result, Results
from rolls.models import PASSED

BATCH = 5000
MOST_POINTS = 100
# Django turns "entry__id" into the roll's own column, and SQLite then sorts what its index has in order already.
ENTRY_ORDER = RawSQL("campaign_entry.id", [])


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


class RunningScore:
    """Keeps evenly spaced samples without knowing how many tests will come: when full, it drops every other one."""

    def __init__(self) -> None:
        self.samples: list[tuple[int, int, int, float, float]] = []
        self.latest, self.step = (0, 0, 0, 0.0, 0.0), 1

    def add(self, entry_id: int, passed: bool, chance: float) -> None:
        _, tests, passes, expected, variance = self.latest
        self.latest = entry_id, tests + 1, passes + passed, expected + chance, variance + chance * (1 - chance)
        if (tests + 1) % self.step == 0:
            self.samples.append(self.latest)
            if len(self.samples) == MOST_POINTS:
                self.samples, self.step = self.samples[1::2], self.step * 2

    def points(self) -> list[Point]:
        samples = {entry_id: figures for entry_id, *figures in [*self.samples, self.latest]}
        times = Entry.objects.filter(pk__in=samples).order_by("pk").values_list("pk", "at")
        return [Point(at, *samples[pk]) for pk, at in times]  # type: ignore[arg-type]


class Survey:
    def __init__(self, rolls: QuerySet[Any]) -> None:
        self._results: Counter[tuple[Any, ...]] = Counter()
        self.throws: Counter[tuple[int, int, bool]] = Counter()
        self.score = RunningScore()
        # As text, dice that came up alike are decoded once.
        columns = ("pk", Cast("dice", TextField()), *RESULT_COLUMNS)
        rows = rolls.order_by(ENTRY_ORDER).values_list(*columns).iterator(BATCH)
        while batch := list(islice(rows, BATCH)):
            self._add(batch)

    def _add(self, rows: Sequence[tuple[Any, ...]]) -> None:
        self._results.update(row[2:] for row in rows)
        for dice, times in Counter(row[1] for row in rows).items():
            for sides, face, typed in json.loads(dice):
                self.throws[sides, face, typed] += times
        for pk, _, _, _, outcome, chance, void, by_opponent in rows:
            if chance is not None and outcome in JUDGED and not (void or by_opponent):
                self.score.add(pk, outcome in PASSED, chance)

    @property
    def results(self) -> Results:
        return {Result(*result): times for result, times in self._results.items()}
