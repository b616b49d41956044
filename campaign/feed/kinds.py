"""The kinds of entry. Each layer registers its own in `plugin.py`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from campaign.acts import Act
    from campaign.models import Entry, Seat


@dataclass(frozen=True)
class EntryKind:
    name: str
    template: str = ""
    """The card's body. It gets `entry`, `card`, `seat`, `campaign` and `game`."""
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
    undo: Callable[[Act, Entry], Entry] | None = None
    undo_label: str = "Undo"


KINDS: dict[str, EntryKind] = {}


def register_entry_kind(kind: EntryKind) -> None:
    KINDS[kind.name] = kind
