from django import template

from campaign.models import Figure
from campaign.seats.models import Seat

register = template.Library()


@register.filter
def runs(seat: Seat, figure: Figure | None) -> bool:
    return bool(figure and seat.runs(figure))
