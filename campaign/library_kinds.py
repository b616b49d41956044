"""What a library holds. A kind that a feature declares in its `plugin.py` is listed, searched, copied and packed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet

from campaign.games import Game
from campaign.models import Campaign
from campaign.models.library import OpenableItem
from campaign.registry import Registry
from campaign.seats.models import Seat

Values = dict[str, Any]


@dataclass(frozen=True)
class LibraryKind:
    slug: str
    """Stored in packs."""
    noun: str
    title: str
    model: Any
    """A `campaign.models.library.LibraryItem`. Its fields' validators and its `clean` check whatever arrives."""
    columns: tuple[str, ...]
    """What travels in a pack or a copy, besides the name."""
    limit: int
    summary: Callable[[Any, Any], str]
    """One line about a row, given the game."""
    new_url: str
    item_url: str
    position: int
    later_columns: tuple[str, ...] = ()
    """Those of its `columns` that an older pack lacks."""
    opens_in_dialog: bool = False
    searched: tuple[str, ...] = ()
    """Text columns that a search reads, besides the name."""
    fit: Callable[[Values, Any], Values] = lambda values, game: values
    """Makes values from elsewhere into ones that this game can use. It may raise ValidationError."""
    other_game_warning: Callable[[Any, Any], str] = lambda source, game: ""
    refers_to: Callable[[Values], Iterable[str]] = lambda values: ()
    """The names of other things in a library that a row needs."""
    game: str = ""
    """The slug of the only game that has it, if it is not shared."""
    marks: Values = field(default_factory=dict, compare=False)
    """The values that tell its rows from those of another kind in the same table."""

    @property
    def can_be_opened(self) -> bool:
        return issubclass(self.model, OpenableItem)

    def rows(self, campaign: Campaign, *, removed: bool = False) -> QuerySet[Any]:
        return self.model.all_objects.filter(campaign=campaign, removed=removed, **self.marks)

    def offered_to(self, seat: Seat) -> QuerySet[Any]:
        """For a kind that `can_be_opened`."""
        rows = self.rows(seat.campaign)
        return rows if seat.is_master else rows.filter(is_open=True)

    def values_of(self, row: Any) -> Values:
        return {name: getattr(row, name) for name in ("name", *self.columns)}


LIBRARY_KINDS = Registry[LibraryKind]("kind of thing in a library")


def register_library_kinds(*kinds: LibraryKind) -> None:
    for kind in kinds:
        LIBRARY_KINDS.add(kind.slug, kind)


def library_kind_of(row: Any) -> LibraryKind:
    kinds = (kind for kind in LIBRARY_KINDS.values() if isinstance(row, kind.model))
    return next(kind for kind in kinds if all(getattr(row, name) == value for name, value in kind.marks.items()))


def library_kinds(game: Game) -> list[LibraryKind]:
    kinds = [kind for kind in LIBRARY_KINDS.values() if kind.game in ("", game.slug)]
    return sorted(kinds, key=lambda kind: kind.position)
