from typing import Any

from django import template

from campaign.feed.models import Entry
from campaign.seats.models import Seat
from rolls.models import Roll
from rolls.presenters import RollPresenter, describe_version, is_masked

register = template.Library()


@register.filter
def presented_to(roll: Roll, seat: Seat) -> RollPresenter:
    return RollPresenter(roll, seat)


@register.filter
def versions(amendment: Entry, seat: Seat) -> list[str]:
    assert amendment.about
    masked = is_masked(seat, amendment.about.roll)
    return [describe_version(amendment.data[when], amendment.about.roll.kind, masked) for when in ("before", "after")]


@register.filter
def is_text(piece: Any) -> bool:
    return isinstance(piece, str)
