from campaign.feed.kinds import always, by_master, register_entry_kinds
from campaign.figure_kinds import register_figure_kinds
from campaign.menus import Link, menu_item
from campaign.searchable import register_searchable
from campaign.seats.models import Seat
from campaign.tables import export_tables
from characters.gear.figure_kind import StashKind
from characters.gear.models import Condition, Counter, Holding, HoldingRoll, Item, SavedRoll, Stash
from characters.gear.search import ITEMS
from characters.ledger.kinds import with_lines

register_searchable(ITEMS)
register_figure_kinds(StashKind)
export_tables(Stash, Holding, Item, Counter, Condition, SavedRoll, HoldingRoll)
# A condition that a roll gave.
register_entry_kinds(with_lines("consequence", needs_figure=True, may_undo=by_master, follows=always))


@menu_item(200)
def stash(seat: Seat) -> list[Link]:
    return [Link("Party stash", "stash")]
