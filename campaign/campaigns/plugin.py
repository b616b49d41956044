from campaign.menus import Link, menu_item
from campaign.seats.models import Seat


@menu_item(800)
def rules(seat: Seat) -> list[Link]:
    return [Link("Rules", "rules", "settings and rulings")]


@menu_item(950)
def settings(seat: Seat) -> list[Link]:
    return [Link("Settings", "settings")] if seat.is_master else []
