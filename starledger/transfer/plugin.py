from django.template import Context
from django.urls import reverse
from django.utils.html import format_html

from campaign.feed.kinds import EntryKind, register_entry_kinds
from campaign.menus import Link, menu_item
from campaign.seats.models import Seat
from campaign.slots import fill_slot, fills_slot
from campaign.tables import keep_on_server
from starledger.transfer.models import Arrival, Import

keep_on_server(Arrival, Import)
register_entry_kinds(EntryKind("arrival", "transfer/card.html"))
fill_slot("settings", "transfer/export.html")


@menu_item(920)
def move_character(seat: Seat) -> list[Link]:
    return [Link("Move a character", "move_character", "to or from another campaign")]


@fills_slot("new_campaign")
def link_to_import(context: Context) -> str:
    return format_html('<a class="button" href="{}">Import a campaign</a>', reverse("import_campaign"))
