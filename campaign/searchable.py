"""What the search reads. A feature declares its text in `plugin.py`, and `migrate` then indexes it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q, QuerySet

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
class PublicCopy:
    """A table whose `text` has the words of a row without its secrets. It is indexed too."""

    model: Any
    narrow: Callable[[Seat, Any], Q]
    """Given a query for the copies that match, keeps the rows that are worth reading for this player."""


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
    by_character: bool = False
    """Its entries are also found by their character's name."""
    public_copy: PublicCopy | None = None

    @property
    def key_column(self) -> str:
        """The table of a model that extends another has no `id`."""
        return self.model._meta.pk.column

    def as_public(self) -> "Searchable":
        """The columns of its copy, for the index."""
        assert self.public_copy
        return replace(self, slug=f"public_{self.slug}", model=self.public_copy.model, titles=(), texts=("text",))


SEARCHABLE = Registry[Searchable]("searchable text")
INDEXES = Registry[Callable[[Searchable, Sequence[str]], Q]]("search index")


def register_searchable(*sources: Searchable) -> None:
    for source in sources:
        SEARCHABLE.add(source.slug, source)


def proposed(slug: str, phrases: Sequence[str]) -> Q:
    """A quick filter that keeps the rows which may hold one of the phrases. It knows nothing of who may see them."""
    return Q(*(index(SEARCHABLE[slug], phrases) for index in INDEXES.values()))


def strings_in(value: Any) -> str:
    """The text in a column, which may be JSON."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return " · ".join(filter(None, map(strings_in, value)))
    return value if isinstance(value, str) else ""
