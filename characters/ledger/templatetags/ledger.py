from itertools import groupby

from django import template

from campaign.feed.models import Entry
from campaign.seats.models import Seat
from characters.ledger.history import lines_seen_by, working_seen_by
from characters.ledger.models import Change

register = template.Library()
register.filter(lines_seen_by)
register.filter(working_seen_by)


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
