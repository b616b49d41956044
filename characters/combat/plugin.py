from campaign.feed.kinds import EntryKind, always, by_master, notice, register_entry_kinds
from campaign.feed.signals import entries_corrected
from campaign.tables import export_tables
from characters.combat.models import Attack, Fight, Opponent, Turn
from characters.combat.services import damage, entrances, fights, opponents
from characters.ledger.kinds import with_lines
from rolls.kinds import register_roll_kinds

entries_corrected.connect(entrances.require_present)

export_tables(Opponent, Attack, Fight, Turn)
register_roll_kinds(damage.Damage)
register_entry_kinds(
    with_lines(
        "opponent_edit",
        facts=opponents.EditFacts,
        may_undo=by_master,
        revert=opponents.edit_corrected,
        apply=opponents.edit_corrected,
    ),
    notice("sighting", may_undo=by_master, revert=opponents.hide_again, can_redo=False, undo_label="Hide again"),
    EntryKind(
        "brought_out",
        "combat/cards/brought_out.html",
        facts=entrances.BroughtOutFacts,
        may_undo=by_master,
        revert=entrances.take_back,
        apply=entrances.bring_back,
    ),
    # What players are told of it.
    notice(
        "entrance", nests=False, follows=always, revert=entrances.withdraw_card, objection=entrances.stays_withdrawn
    ),
    EntryKind("turn", facts=fights.RoundFacts),
    notice("round"),
    notice(
        "fight_over",
        facts=fights.RoundFacts,
        may_undo=by_master,
        follows=always,
        revert=fights.resume,
        apply=fights.end_again,
    ),
)
