from django.template import Context
from django.utils.html import format_html

from campaign.library_kinds import register_library_kinds
from campaign.menus import Link, menu_item
from campaign.searchable import register_searchable
from campaign.seats.models import Seat
from campaign.slots import fill_slot, fills_slot
from campaign.tables import export_tables
from campaign.templatetags.starledger import here, icon, tab
from characters.library.editors import Spreadsheet, register_editor
from characters.library.forms import BestiaryForm, GearListForm, LibraryGearForm, LibraryOpponentForm
from characters.library.kinds import GEAR, OPPONENTS, TABLES
from characters.library.models import LibraryGear, LibraryOpponent
from characters.library.search import searchable_library
from characters.library.spreadsheets import gear, opponents

register_searchable(
    searchable_library(OPPONENTS, "Library opponents", "notes"),
    searchable_library(TABLES, "Random tables", "rows"),
    searchable_library(GEAR, "Library gear", "note"),
)
export_tables(LibraryOpponent, LibraryGear)
register_library_kinds(OPPONENTS, TABLES, GEAR)
register_editor(OPPONENTS, LibraryOpponentForm, Spreadsheet(BestiaryForm, opponents.write))
register_editor(GEAR, LibraryGearForm, Spreadsheet(GearListForm, gear.write))
fill_slot("random_table_links", "library/table_actions.html")


@menu_item(450)
def library(seat: Seat) -> list[Link]:
    return [Link("Library", "library", "opponents, tables and gear")] if seat.is_master else []


@fills_slot("tabs", position=150)
def library_tab(context: Context) -> str:
    return tab(context, "Library", "gear", "library") if context["seat"].is_master else ""


@fills_slot("gear_sources")
def pick_gear(context: Context) -> str:
    address = here(context, "pick_gear", context["of"]["owner"])
    return format_html('<button type="button" class="quiet" hx-get="{}">{} Pick gear</button>', address, icon("gear"))


@fills_slot("opponent_sources")
def bring_from_library(context: Context) -> str:
    address = here(context, "bring_from_library")
    return format_html('<p><button type="button" hx-get="{}">From the library</button></p>', address)


@fills_slot("opponent_actions")
def save_to_library(context: Context) -> str:
    address = here(context, "save_to_library", context["opponent"])
    return format_html('<button type="button" hx-get="{}">Save to the library</button>', address)
