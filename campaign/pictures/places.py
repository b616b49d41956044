"""What can be given a portrait or a cover. A feature declares its own in `plugin.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaign.registry import Registry
from campaign.seats.models import Seat


@dataclass(frozen=True)
class Place:
    label: str
    changeable_by: Callable[[Seat], QuerySet[Any]]
    """The `Pictured` rows whose picture this seat may change."""
    is_small: bool = False
    """Kept in no size above a page's, so that a pack holds many."""


PLACES = Registry[Place]("place for a picture")
