"""The kinds of entry. Each layer registers its own in `plugin.py`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, TypedDict

from campaign.registry import Registry

if TYPE_CHECKING:
    from django.db.models import Model

    from campaign.acts import Act
    from campaign.feed.models import Entry
    from campaign.seats.models import Seat


class NoFacts(TypedDict):
    pass


@dataclass(frozen=True)
class PageChanges:
    """What an entry means for one viewer's open pages. `static/js/live.js` acts on it."""

    stale: bool = False
    """Every page must be fetched again."""
    figures: Sequence[str] = ()
    """The keys of figures that have changed. Only the pages that show one are fetched again."""
    histories: Sequence[str] = ()
    """The same for the pages that list a figure's changes."""
    values: Mapping[str, int] = field(default_factory=dict)
    """New numbers, by the name in their `data-value`. They are put in place with no request."""


@dataclass(frozen=True)
class EntryKind:
    name: str
    template: str = ""
    """The card's body. It gets `entry`, `card`, `seat`, `campaign` and `game`."""
    facts: type = NoFacts
    """A `TypedDict` of what the entry's `data` holds. An import checks it, and the next four."""
    extended_by: type[Model] | None = None
    """The model that has one row for each entry of this kind, and none for any other entry."""
    about_kinds: tuple[str, ...] = ()
    """If any are given, it always follows up an entry of one of these kinds."""
    needs_figure: bool = False
    game: str = ""
    """The slug of the game whose kind it is, if it is not shared."""
    menu_template: str = ""
    """The rarer actions, shown when the card is opened."""
    joins: tuple[str, ...] = ()
    load: Callable[[list[Entry]], None] | None = None
    """What the template reads beyond the entry: by `select_related`, or fetched for a whole page."""
    nests: bool = True
    """As a follow-up, it is also shown inside the card that it is about."""
    changes_pages: bool = True
    """Open sheets and panels must be fetched again."""
    page_changes: Callable[[Entry, Seat], PageChanges] | None = None
    """Narrows that down, for a kind that is common in play."""
    same_for_bystanders: bool = False
    """Players with no part in the entry get the same card, so the stream renders it once."""
    is_direct_message: bool = False
    """Stays on its recipient's screen until dismissed."""
    may_undo: Callable[[Seat, Entry], bool] | None = None
    undo_label: str = "Undo"
    by_label: str = "by"
    """Comes before the name of someone who acted for another's character."""
    can_redo: bool = True
    """False if undoing it leaves nothing to bring back. No card tells of such an Undo."""
    follows: Callable[[Entry], bool] | None = None
    """Whether the entry that it is about caused it, so that it is struck and restored with that one."""
    objection: Callable[[Entry], str] | None = None
    """Why it cannot stand as things are now, or nothing if it can."""
    revert: Callable[[Act, Entry, Entry], None] | None = None
    apply: Callable[[Act, Entry, Entry], None] | None = None
    """Take back or bring back what it did outside the ledger. They get the entry, and the one that corrects it."""


def by_master(seat: Seat, entry: Entry) -> bool:
    return seat.is_master


def by_master_or_last_author(seat: Seat, entry: Entry) -> bool:
    return seat.is_master or (entry.author_id == seat.id and entry.is_authors_last_change)


# A kind of entry whose card shows only its text.
notice = partial(EntryKind, template="feed/notice.html")


def always(entry: Entry) -> bool:
    return True


KINDS = Registry[EntryKind]("kind of entry")


def register_entry_kinds(*kinds: EntryKind, game: str = "") -> None:
    for kind in kinds:
        KINDS.add(kind.name, replace(kind, game=game))
