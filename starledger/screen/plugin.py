from campaign.menus import Link, menu_item
from campaign.seats.models import Seat
from campaign.slots import fill_slot
from campaign.tables import keep_on_server
from starledger.screen.models import Screen

keep_on_server(Screen)
fill_slot("table_screen", "screen/whose_turn.html")


@menu_item(310)
def table_screen(seat: Seat) -> list[Link]:
    return [Link("Table screen", "screens", "for a TV or a call")] if seat.is_master else []
