from campaign.menus import Link, menu_item
from campaign.seats.models import Seat
from campaign.tables import export_tables
from starledger.recap.models import Star

export_tables(Star)


@menu_item(300)
def sessions(seat: Seat) -> list[Link]:
    return [Link("Sessions", "sessions", "and their recaps")]
