"""What the search reads. A feature declares its text in `plugin.py`, and `migrate` then indexes it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaign.registry import Registry
from campaign.seats.models import Seat


@dataclass(frozen=True)
class Result:
    """A row as one seat may know it. It is found only if these words match, whatever else the row holds."""

    title: str
    url: str
    text: str = ""
    other_titles: str = ""
    """Such as aliases. They rank as the title does."""
    context: str = ""
    """Whose it is, or when. It is shown, but not searched."""


@dataclass(frozen=True)
class Searchable:
    slug: str
    heading: str
    model: Any
    visible_to: Callable[[Seat], QuerySet[Any]]
    result: Callable[[Seat, Any], Result]
    position: int
    titles: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    """Both name text or JSON columns of the model's own table."""
    masters_only: bool = False
    entry_kind: str = ""
    """For entries, which are too many to rank: only this kind is indexed, and the newest come first."""
    is_erasable: bool = False
    """Its text is changed only to erase it, so the index must keep no trace of the old words."""


SEARCHABLE = Registry[Searchable]("searchable text")


def register_searchable(*sources: Searchable) -> None:
    for source in sources:
        SEARCHABLE.add(source.slug, source)


def strings_in(value: Any) -> str:
    """The text in a column, which may be JSON."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return " · ".join(filter(None, map(strings_in, value)))
    return value if isinstance(value, str) else ""
