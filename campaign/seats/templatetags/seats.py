from django import template

from campaign.games import Game
from campaign.seats.models import Seat

register = template.Library()


@register.filter
def role_in(seat: Seat, game: Game) -> str:
    role = game.master if seat.is_master else ", ".join(map(str, seat.figures.all())) or "no character yet"
    return role if seat.user_id else f"{role} · seat not claimed"
