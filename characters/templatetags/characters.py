from django import template
from django.db.models import QuerySet

from campaign.feed.cards import last_roll_of
from campaign.models import Figure, Seat
from characters.ledger.reading import lines_seen_by
from characters.models import Character

register = template.Library()
register.simple_tag(last_roll_of)
register.filter(lines_seen_by)


@register.filter
def runs(seat: Seat, figure: Figure | None) -> bool:
    return bool(figure and seat.runs(figure))


@register.filter
def own_characters(seat: Seat) -> QuerySet[Character]:
    return Character.objects.filter(player=seat).order_by("status", "id")
