from campaign.feed.kinds import EntryKind, register_entry_kind
from characters.ledger.reading import load_changes
from characters.ledger.undoing import master_may_undo, may_undo_slip, undo_slip
from characters.services import adventures, credits, fights, opponents
from characters.services.damage import Damage
from characters.services.sheets import Scores
from rolls.kinds import register_roll_kind

register_roll_kind(Scores())
register_roll_kind(Damage())

LINES = "characters/cards/ledger.html"
NOTICE = "feed/notice.html"

for kind in (
    # What a person did to a sheet.
    EntryKind("ledger", LINES, load=load_changes, may_undo=may_undo_slip, undo=undo_slip),
    EntryKind("status", LINES, load=load_changes, may_undo=master_may_undo, undo=credits.undo_status),
    # What a roll did by itself, and what the end of a turn, fight, day or adventure did.
    EntryKind("effect", LINES, load=load_changes, may_undo=master_may_undo, undo=undo_slip),
    EntryKind("reset", LINES, load=load_changes, may_undo=master_may_undo, undo=undo_slip),
    EntryKind("credit", LINES, load=load_changes, may_undo=master_may_undo, undo=credits.undo_credit),
    EntryKind("credit_withdrawn", LINES, load=load_changes, may_undo=master_may_undo, undo=credits.restore_credit),
    # These two are not undone by themselves: a sheet is edited or retired, and a reversal goes with its cause.
    EntryKind("opening", "characters/cards/opening.html", load=load_changes, nests=False),
    EntryKind("reversal", LINES, load=load_changes),
    EntryKind("closing", NOTICE, may_undo=master_may_undo, undo=adventures.undo_closing),
    EntryKind("period", NOTICE, may_undo=master_may_undo, undo=adventures.undo_new_day),
    EntryKind("turn"),
    EntryKind("round", NOTICE),
    EntryKind("fight_over", NOTICE, may_undo=master_may_undo, undo=fights.resume),
    EntryKind("sighting", NOTICE, may_undo=master_may_undo, undo=opponents.hide_again, undo_label="Hide again"),
):
    register_entry_kind(kind)
