"""The kinds of entry. Each layer registers its own in `plugin.py`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from campaign.acts import Act
    from campaign.models import Entry, Seat


class NoFacts(TypedDict):
    pass


@dataclass(frozen=True)
class EntryKind:
    name: str
    template: str = ""
    """The card's body. It gets `entry`, `card`, `seat`, `campaign` and `game`."""
    facts: type = NoFacts
    """A `TypedDict` of what the entry's `data` holds. An import checks it."""
    menu_template: str = ""
    """The rarer actions, shown when the card is opened."""
    joins: tuple[str, ...] = ()
    load: Callable[[list[Entry]], None] | None = None
    """What the template reads beyond the entry: by `select_related`, or fetched for a whole page."""
    nests: bool = True
    """As a follow-up, it is also shown inside the card that it is about."""
    changes_pages: bool = True
    """Open sheets and panels must be fetched again."""
    same_for_bystanders: bool = False
    """Players with no part in the entry get the same card, so the stream draws it once."""
    is_letter: bool = False
    """Its recipient must not miss it."""
    may_undo: Callable[[Seat, Entry], bool] | None = None
    undo_label: str = "Undo"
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


def always(entry: Entry) -> bool:
    return True


KINDS: dict[str, EntryKind] = {}


def register_entry_kind(kind: EntryKind) -> None:
    KINDS[kind.name] = kind
