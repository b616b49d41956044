from typing import Any

from django import template
from django.db.models import QuerySet

from campaign.feed.audiences import entries_for
from campaign.models import Entry, Figure, Seat
from characters.ledger.reading import lines_seen_by
from characters.models import Character

register = template.Library()
register.filter(lines_seen_by)


@register.filter
def runs(seat: Seat, figure: Figure | None) -> bool:
    return bool(figure and seat.runs(figure))


@register.filter
def own_characters(seat: Seat) -> QuerySet[Character]:
    return Character.objects.filter(player=seat).order_by("status", "id")


@register.filter
def damage_standing(attack: Entry, seat: Seat) -> Any:
    """Damage that was applied from an attack which no longer hits."""
    return entries_for(seat).filter(about__about=attack, about__kind="roll", kind="ledger", struck=False)


@register.filter
def times(count: int) -> range:
    return range(count)
