"""A condition stores codes, so that it outlasts a new name. It is shown in its campaign's words of today."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from campaign.models import Campaign


def split_tests(tests: str) -> tuple[str, ...]:
    return tuple(filter(None, tests.split(",")))


class Names:
    """What one figure's campaign calls its abilities and its adventures. Each is read when first needed."""

    def __init__(self, figure_id: int) -> None:
        self.figure_id = figure_id

    @cached_property
    def abilities(self) -> dict[str, str]:
        """By code, with those that have left the list."""
        return dict(Campaign.objects.filter(figures=self.figure_id).values_list("abilities__code", "abilities__name"))

    @cached_property
    def _adventure(self) -> str:
        return Campaign.objects.get(figures=self.figure_id).game.adventure

    def of_tests(self, tests: str) -> tuple[str, ...]:
        """Only an ability's code is all in capitals, so other words cost no query."""
        return tuple(self.abilities.get(each, each) if each.isupper() else each for each in split_tests(tests))

    def of_period(self, period: str) -> str:
        return self._adventure if period == "adventure" else period


class HasEffect:
    """For a holding that has `tests` and `until`."""

    figure_id: int

    @cached_property
    def names(self) -> Names:
        return Names(self.figure_id)

    @classmethod
    def shown_text(cls, figure_id: int, name: str, text: str) -> str:
        if name == "tests":
            return ", ".join(Names(figure_id).of_tests(text))
        return Names(figure_id).of_period(text) if name == "until" else text


Row = TypeVar("Row", bound=HasEffect)


def sharing_names(rows: Iterable[Row]) -> list[Row]:
    """Rows of one campaign, so that its names are read once for all."""
    found = list(rows)
    for each in found:
        each.names = found[0].names
    return found
