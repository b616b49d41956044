from django.template import Context

from campaign.menus import Link, menu_item
from campaign.seats.models import Seat
from campaign.slots import fills_slot
from campaign.templatetags.starledger import tab


@menu_item(800)
def rules(seat: Seat) -> list[Link]:
    return [Link("Rules", "rules", "rulings and house rules")]


@menu_item(950)
def settings(seat: Seat) -> list[Link]:
    return [Link("Settings", "settings")] if seat.is_master else []


@fills_slot("tabs", position=900)
def more_tab(context: Context) -> str:
    return tab(context, "More", "more", "menu")
