"""Outcomes counted by the database, as the viewer may know them."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum

from rolls.history.filters import FAILED
from rolls.history.probability import at_least, at_most
from rolls.models import PASSED, Outcome

JUDGED = (*PASSED, *FAILED)
STANDS = Q(entry__struck=False)
IS_TEST = STANDS & Q(shown_outcome__in=JUDGED)
HAS_ODDS = IS_TEST & Q(shown_chance__isnull=False)
PASSES = Q(shown_outcome__in=PASSED)


def _counts() -> dict[str, Any]:
    return {
        "rolls": Count("*"),
        "void": Count("pk", filter=~STANDS),
        "with_odds": Count("pk", filter=HAS_ODDS),
        "passed_with_odds": Count("pk", filter=HAS_ODDS & PASSES),
        "expected": Sum("shown_chance", filter=HAS_ODDS, default=0.0),
        **{each.value: Count("pk", filter=STANDS & Q(shown_outcome=each)) for each in JUDGED},
    }


@dataclass
class Tally:
    rolls: int
    void: int
    with_odds: int
    passed_with_odds: int
    expected: float
    critical: int
    success: int
    near_miss: int
    failure: int
    fumble: int
    name: str = ""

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


def tally(rolls: QuerySet[Any]) -> Tally:
    return Tally(**rolls.aggregate(**_counts()))


def tallies_by(rolls: QuerySet[Any], key: str, name: str, most: int) -> dict[Any, Tally]:
    """The groups with the most tests, by `key`."""
    grouped = rolls.filter(IS_TEST).exclude(**{key: None}).values(*{key, name}).annotate(**_counts())
    return {
        row[key]: Tally(**{each: row[each] for each in _counts()}, name=row[name])
        for row in grouped.order_by("-rolls", name, key)[:most]
    }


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


def luck_of(rolls: QuerySet[Any]) -> Luck | None:
    chances: Counter[float] = Counter()
    passed = 0
    by_chance = rolls.filter(HAS_ODDS).values_list("shown_chance").order_by("shown_chance")
    for chance, count, passes in by_chance.annotate(count=Count("*"), passes=Count("pk", filter=PASSES)):
        chances[chance] = count
        passed += passes
    if not chances:
        return None
    expected = sum(chance * count for chance, count in chances.items())
    return Luck(chances.total(), passed, expected, (at_least if passed > expected else at_most)(passed, chances))
