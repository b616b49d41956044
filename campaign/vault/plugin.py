from campaign.menus import Link, menu_item
from campaign.seats.models import Seat
from campaign.tables import export_tables, keep_on_server
from campaign.vault.models import Batch, Item, Source, WaitingPicture

export_tables(Source)
keep_on_server(Batch, Item, WaitingPicture)


@menu_item(510)
def import_notes(seat: Seat) -> list[Link]:
    return [Link("Import notes", "import_notes", "or download them all")] if seat.is_master else []
