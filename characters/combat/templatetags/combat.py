from collections.abc import Iterable

from django import template

from campaign.feed.audiences import may_read
from campaign.feed.models import Entry
from campaign.seats.models import Seat

register = template.Library()


@register.filter
def read_by(entries: Iterable[Entry], seat: Seat) -> list[Entry]:
    return [entry for entry in entries if may_read(seat, entry)]
