from django.template import Context

from campaign.menus import Link, menu_item
from campaign.searchable import register_searchable
from campaign.seats.models import Seat
from campaign.slots import fill_slot, fills_slot
from campaign.tables import export_tables
from campaign.templatetags.starledger import tab
from characters.sheet_annotations import read_with_sheet
from starledger.recap import last_time
from starledger.recap.models import Star
from starledger.recap.search import RECAPS

register_searchable(RECAPS)
export_tables(Star)
read_with_sheet("last_time", last_time.link_on_sheet(), in_session=True)
fill_slot("above_feed", "recap/opening.html")
fill_slot("above_history", "recap/last_session.html")
fill_slot("entry_links", "recap/entry_links.html")
fill_slot("session_bar", "recap/session_bar.html")
fill_slot("sheet_prompts", "recap/opening_prompt.html")


@menu_item(620)
def sessions(seat: Seat) -> list[Link]:
    return [Link("Sessions", "sessions", "and their recaps")]


@fills_slot("history_tabs")
def sessions_tab(context: Context) -> str:
    return tab(context, "Sessions", "", "sessions")
