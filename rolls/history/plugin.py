from campaign.menus import Link, menu_item
from campaign.seats.models import Seat


@menu_item(350)
def statistics(seat: Seat) -> list[Link]:
    return [Link("Statistics", "statistics", "luck, and are the dice fair")]
