"""Outcomes counted as the viewer may know them, in rolls that have been through `with_sides`."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from rolls.history.filters import FAILED
from rolls.history.probability import at_least, at_most
from rolls.models import PASSED, Outcome

JUDGED = (*PASSED, *FAILED)
VOID = Q(entry__struck=True)
COUNTS = ~VOID & Q(by_opponent=False)
HAS_ODDS = Q(shown_outcome__in=JUDGED, shown_chance__isnull=False) & COUNTS
PASSES = Q(shown_outcome__in=PASSED)


class Result(NamedTuple):
    """All that the figures need of a roll. A long history has few different ones."""

    figure: int | None
    tested: str
    outcome: str
    chance: float | None
    void: bool
    by_opponent: bool

    @property
    def is_test(self) -> bool:
        return self.outcome in JUDGED and not (self.void or self.by_opponent)


Results = Mapping[Result, int]
RESULT_COLUMNS = ("entry__figure", "tested", "shown_outcome", "shown_chance", "entry__struck", "by_opponent")


def results_of(rolls: QuerySet[Any]) -> Results:
    return Counter(map(Result._make, rolls.values_list(*RESULT_COLUMNS)))


@dataclass
class Tally:
    rolls: int = 0
    void: int = 0
    opposing: int = 0
    with_odds: int = 0
    passed_with_odds: int = 0
    expected: float = 0
    critical: int = 0
    success: int = 0
    near_miss: int = 0
    failure: int = 0
    fumble: int = 0
    name: str = ""

    def add(self, result: Result, times: int) -> None:
        self.rolls += times
        if result.void:
            self.void += times
        elif result.by_opponent:
            self.opposing += times
        elif result.is_test:
            setattr(self, result.outcome, getattr(self, result.outcome) + times)
            if result.chance is not None:
                self.with_odds += times
                self.passed_with_odds += times * (result.outcome in PASSED)
                self.expected += times * result.chance

    @property
    def outcomes(self) -> list[tuple[Outcome, int]]:
        return [(each, getattr(self, each)) for each in JUDGED]

    @property
    def tests(self) -> int:
        return sum(count for _, count in self.outcomes)

    @property
    def passed(self) -> int:
        return self.critical + self.success

    @property
    def without_odds(self) -> int:
        return self.tests - self.with_odds

    @property
    def surplus(self) -> float:
        return self.passed_with_odds - self.expected


def tally(results: Results) -> Tally:
    total = Tally()
    for result, times in results.items():
        total.add(result, times)
    return total


def tally_in_database(rolls: QuerySet[Any]) -> Tally:
    """The same as `tally(results_of(rolls))`, without fetching a roll."""
    counts = rolls.aggregate(
        rolls=Count("*"),
        void=Count("pk", filter=VOID),
        opposing=Count("pk", filter=~VOID & Q(by_opponent=True)),
        with_odds=Count("pk", filter=HAS_ODDS),
        passed_with_odds=Count("pk", filter=HAS_ODDS & PASSES),
        expected=Sum("shown_chance", filter=HAS_ODDS, default=0.0),
        **{each.value: Count("pk", filter=Q(shown_outcome=each) & COUNTS) for each in JUDGED},
    )
    return Tally(**counts)


def tallies_by(results: Results, field: str) -> dict[Any, Tally]:
    """The tests for each value of a result's field, the most tested first."""
    groups: dict[Any, Tally] = defaultdict(Tally)
    for result, times in results.items():
        if result.is_test and (key := getattr(result, field)) is not None:
            groups[key].add(result, times)
    return dict(sorted(groups.items(), key=lambda group: (-group[1].tests, group[0])))


@dataclass
class Luck:
    tests: int
    passed: int
    expected: float
    rarity: float
    """How often the same tests go at least this well, or if they went badly, at least this badly."""

    @property
    def is_good(self) -> bool:
        return self.passed > self.expected

    @property
    def is_ordinary(self) -> bool:
        return self.rarity > 0.15

    @property
    def verdict(self) -> str:
        if self.is_ordinary:
            return "About as expected"
        return f"{'A little' if self.rarity > 0.025 else 'Very'} {'lucky' if self.is_good else 'unlucky'}"


def luck_of(results: Results) -> Luck | None:
    chances: Counter[float] = Counter()
    for result, times in results.items():
        if result.is_test and result.chance is not None:
            chances[result.chance] += times
    if not chances:
        return None
    total = tally(results)
    rarity = (at_least if total.surplus > 0 else at_most)(total.passed_with_odds, chances)
    return Luck(total.with_odds, total.passed_with_odds, total.expected, rarity)
