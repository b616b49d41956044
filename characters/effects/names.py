"""An effect knows a listed ability by its code, so that it outlasts a new name. It is shown with today's name."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TypeVar

from django.utils.functional import SimpleLazyObject

from campaign.models import Figure


def ability_names(figure_id: int) -> Mapping[str, str]:
    """By code, in this figure's campaign, with those that have left the list. They are read when first needed."""

    def read() -> dict[str, str]:
        rows = Figure.objects.filter(pk=figure_id).values_list("campaign__abilities__code", "campaign__abilities__name")
        return dict(rows)

    return SimpleLazyObject(read)  # type: ignore[return-value]


def split_tests(tests: str) -> tuple[str, ...]:
    return tuple(filter(None, tests.split(",")))


def name_tests(tests: str, names: Mapping[str, str]) -> tuple[str, ...]:
    """Only a code is all in capitals. The game's own words stand for themselves."""
    return tuple(names.get(each, each) if each.isupper() else each for each in split_tests(tests))


class NamesTests:
    """For a holding that has `tests`."""

    figure_id: int

    @cached_property
    def ability_names(self) -> Mapping[str, str]:
        return ability_names(self.figure_id)

    @classmethod
    def shown_text(cls, figure_id: int, name: str, text: str) -> str:
        return ", ".join(name_tests(text, ability_names(figure_id))) if name == "tests" else text


Row = TypeVar("Row", bound=NamesTests)


def sharing_names(rows: Iterable[Row]) -> list[Row]:
    """Rows of one campaign, which between them then take one query at most."""
    found = list(rows)
    for each in found:
        each.ability_names = found[0].ability_names
    return found
