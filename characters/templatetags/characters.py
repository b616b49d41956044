from itertools import groupby

from django import template
from django.db.models import QuerySet

from campaign.feed.cards import last_roll_of
from campaign.models import Entry, Figure, Seat
from characters.ledger.reading import lines_seen_by
from characters.models import Change, Character

register = template.Library()
register.simple_tag(last_roll_of)
register.filter(lines_seen_by)


@register.filter
def runs(seat: Seat, figure: Figure | None) -> bool:
    return bool(figure and seat.runs(figure))


@register.filter
def own_characters(seat: Seat) -> QuerySet[Character]:
    return Character.objects.filter(player=seat).order_by("status", "id")


@register.filter
def corrections_seen_by(correction: Entry, seat: Seat) -> list[str]:
    """A line of text for each figure that it changed."""
    lines = lines_seen_by(correction, seat)
    if correction.data.get("summary_only"):
        lines = [line for line in lines if line.operation == Change.KEPT]
    told = []
    for figure, own in groupby(lines, lambda line: line.figure):
        text = " · ".join(map(str, own))
        told.append(text if figure.pk == correction.figure_id else f"{figure}: {text}")
    return told
