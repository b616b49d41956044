from django.template import Context
from django.utils.html import format_html

from campaign.menus import Link, menu_item
from campaign.seats.models import Seat
from campaign.slots import fills_slot
from campaign.templatetags.starledger import here, icon


@menu_item(600)
def history(seat: Seat) -> list[Link]:
    return [Link("History", "history", "every roll")]


@menu_item(640)
def statistics(seat: Seat) -> list[Link]:
    return [Link("Statistics", "statistics", "luck, and are the dice fair")]


@fills_slot("tabs", position=200)
def history_tab(context: Context) -> str:
    """Current on every page that looks back, and not on its own address alone."""
    if context.get("in_history"):
        return format_html('<a href="{}" aria-current="true">{}History</a>', here(context, "history"), icon("history"))
    return format_html('<a href="{}">{}History</a>', here(context, "history"), icon("history"))
