from campaign.feed.kinds import always, by_master, notice, register_entry_kinds
from campaign.menus import Link, menu_item
from campaign.searchable import register_searchable
from campaign.seats.models import Seat
from campaign.tables import export_tables
from characters.adventures.models import AdventureChange, Attendance, Closing, Part
from characters.adventures.search import ADVENTURES
from characters.adventures.services import adventures, credits, sessions
from characters.ledger.kinds import with_lines
from characters.ledger.signals import sheets_corrected

# After the sheets, because who has earned an adventure depends on who is alive.
sheets_corrected.connect(credits.follow_corrections)

register_searchable(ADVENTURES)
export_tables(AdventureChange, Attendance, Closing, Part)
register_entry_kinds(
    with_lines("credit", may_undo=by_master, follows=always, objection=credits.objection, revert=credits.withhold),
    # An Undo as version 1.0.0 stored it.
    with_lines("credit_withdrawn"),
    notice("closing", may_undo=by_master, apply=adventures.require_no_fight),
    notice("reopening", may_undo=by_master, revert=adventures.bring_back_resets, apply=adventures.take_back_resets),
    notice("attendance", may_undo=by_master),
    notice("removal", may_undo=by_master),
    notice(
        "discard",
        facts=sessions.DiscardFacts,
        may_undo=by_master,
        revert=sessions.take_entries_back,
        apply=sessions.release_entries,
    ),
    notice("period", may_undo=by_master),
)


@menu_item(400)
def adventures_and_attendance(seat: Seat) -> list[Link]:
    return [Link(seat.campaign.game.adventures_title, "adventures", "and attendance")]
