"""What `[[Name]]` can lead to, and what shows pictures and dice in a note. Features add theirs from `plugin.py`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, QuerySet

from campaign.notes.models import Note
from campaign.registry import Registry
from campaign.seats.models import Seat
from campaign.text import fold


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
    redirect_field: str = ""
    """The foreign key of `Redirect` that can point at one. Without it, names must be unique in the kind."""
    may_open: Callable[[Seat, Any], bool] | None = None
    """If its page is not for all who know of it. Players' links then lead to a page of what is written about it."""
    named_by: str = ""
    """The foreign key to the seat that can rename one, if that may be a player's."""
    roll_view: str = ""
    """The address to which a tap on the link posts, if that rolls it."""


@dataclass(frozen=True)
class Target:
    kind: str
    pk: int
    key: str
    name: str
    aliases: tuple[str, ...] = ()

    def as_redirect(self) -> dict[str, int | str]:
        """The column of a `Redirect` that leads here."""
        field = TARGET_KINDS[self.kind].redirect_field
        return {f"{field}_id": self.pk} if field else {"target": fold(self.name)}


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


def kind_of(row: object) -> TargetKind | None:
    return next((kind for kind in TARGET_KINDS.values() if isinstance(row, kind.model)), None)
