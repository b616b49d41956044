from functools import partial

from campaign.feed.kinds import EntryKind, always, by_master, by_master_or_last_author, register_entry_kind
from campaign.feed.signals import corrections_loading, entries_corrected
from characters.ledger import corrections
from characters.ledger.corrections import EffectFacts
from characters.ledger.kinds import with_lines
from characters.ledger.reading import load_corrections
from characters.services import adventures, credits, fights, opponents, sessions
from characters.services.damage import Damage
from characters.services.sheets import Scores
from rolls.kinds import register_roll_kind
from rolls.services.correcting import objection_to_use

register_roll_kind(Scores())
register_roll_kind(Damage())

corrections_loading.connect(load_corrections)
# In this order: who has earned an adventure depends on who is alive.
entries_corrected.connect(corrections.follow_corrections)
entries_corrected.connect(credits.follow_corrections)

notice = partial(EntryKind, template="feed/notice.html", may_undo=by_master)

for kind in (
    # What a person did to a sheet.
    with_lines(
        "ledger", may_undo=by_master_or_last_author, follows=corrections.spends_roll, objection=objection_to_use
    ),
    with_lines("status", may_undo=by_master, follows=always),
    with_lines(
        "opponent_edit",
        facts=opponents.EditFacts,
        may_undo=by_master,
        revert=opponents.edit_corrected,
        apply=opponents.edit_corrected,
    ),
    # What a roll did by itself, and what the end of a turn, fight, day or adventure did.
    with_lines("effect", facts=EffectFacts, may_undo=by_master, follows=always, apply=corrections.effect_restored),
    with_lines("reset", may_undo=by_master, follows=always),
    EntryKind("marker", follows=always),
    with_lines("credit", may_undo=by_master, follows=always, objection=credits.objection, revert=credits.withhold),
    # A sheet is edited or retired, not undone.
    with_lines("opening", template="characters/cards/opening.html", nests=False),
    # A correction that has no Undo of its own, such as Back in a fight.
    with_lines("reversal"),
    # An Undo as version 1.0.0 stored it.
    with_lines("credit_withdrawn"),
    notice("closing", apply=adventures.require_no_fight),
    notice("reopening", revert=adventures.bring_back_resets, apply=adventures.take_back_resets),
    notice("attendance"),
    notice("removal"),
    notice("discard", facts=sessions.DiscardFacts, revert=sessions.take_entries_back, apply=sessions.release_entries),
    notice("period"),
    EntryKind("turn", facts=fights.RoundFacts),
    notice("round", may_undo=None),
    notice("fight_over", facts=fights.RoundFacts, follows=always, revert=fights.resume, apply=fights.end_again),
    notice("sighting", revert=opponents.hide_again, can_redo=False, undo_label="Hide again"),
):
    register_entry_kind(kind)
