from campaign.feed.kinds import EntryKind, register_entry_kinds
from campaign.menus import Link, menu_item
from campaign.seats.models import Seat
from campaign.tables import keep_on_server
from starledger.transfer.models import Arrival, Import

keep_on_server(Arrival, Import)
register_entry_kinds(EntryKind("arrival", "transfer/card.html"))


@menu_item(700)
def move_character(seat: Seat) -> list[Link]:
    return [Link("Move a character", "move_character", "to or from another campaign")]
