from django.template import Context

from campaign.feed.kinds import notice, register_entry_kinds
from campaign.menus import Link, menu_item
from campaign.seats.models import Seat, SeatClaim
from campaign.slots import fills_slot
from campaign.tables import export_tables, keep_on_server
from campaign.templatetags.starledger import tab

export_tables(Seat, left_out=("user", "account", "moved_at", "seen_at", "acts_minute", "acts_made"))
keep_on_server(SeatClaim)
# On seeing this kind, streams check that their viewers still hold their seats.
register_entry_kinds(notice("seats", same_for_bystanders=True))


@menu_item(900)
def people(seat: Seat) -> list[Link]:
    return [Link("People", "people", "and the invite")] if seat.is_master else []


@fills_slot("tabs", position=800)
def people_tab(context: Context) -> str:
    return tab(context, "People", "people", "people") if context["seat"].is_master else ""
