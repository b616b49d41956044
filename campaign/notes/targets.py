"""What `[[Name]]` can lead to, and what shows pictures and dice in a note. Features add theirs from `plugin.py`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, QuerySet

from campaign.notes.models import Note
from campaign.registry import Registry
from campaign.seats.models import Seat


@dataclass(frozen=True)
class TargetKind:
    name: str
    label: str
    position: int
    """Of two things with one name, a link leads to the one whose kind has the lower position."""
    model: type[Model]
    visible_to: Callable[[Seat], QuerySet[Any]]
    view: str
    """The name of its page's address, which takes the campaign's key and its own."""
    name_field: str = "name"
    aliases_field: str = ""
    address: Callable[[Seat, str], str] | None = None
    """In place of `view`, from the reader and the thing's key."""
    roll_view: str = ""
    """The address to which a tap on the link posts, if that rolls it."""


@dataclass(frozen=True)
class Target:
    kind: str
    pk: int
    key: str
    name: str
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Embed:
    """`![[name|alt]]` or `![alt](name)`."""

    name: str
    alt: str = ""


Embedder = Callable[[Seat, Note, Collection[Embed]], Mapping[Embed, str]]
"""Gets all of a note's embeds at once, and gives safe HTML for those that it knows. The rest stay as typed."""

TARGET_KINDS = Registry[TargetKind]("kind of link target")
EMBEDDERS = Registry[Embedder]("embedder")
DICE_BUTTONS = Registry[Callable[[Seat, str], str]]("maker of dice buttons")
"""Each gives safe HTML that rolls the dice, or nothing if they cannot be rolled."""


def register_link_targets(*kinds: TargetKind) -> None:
    for kind in kinds:
        TARGET_KINDS.add(kind.name, kind)
