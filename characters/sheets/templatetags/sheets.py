from django import template

from campaign.models import Figure
from campaign.seats.models import Seat

register = template.Library()


@register.filter
def runs(seat: Seat, figure: Figure | None) -> bool:
    return bool(figure and seat.runs(figure))


@register.filter
def plays(seat: Seat, figure: Figure | None) -> bool:
    """Like `runs`, but a game master plays only the figures that were handed to them."""
    return bool(figure and (figure.player_id == seat.id or (seat.runs(figure) and not seat.is_master)))
