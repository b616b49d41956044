from django.db.models import Exists, OuterRef

from campaign.feed.kinds import EntryKind, always, by_master, notice, register_entry_kinds
from campaign.feed.signals import entries_corrected
from campaign.figure_kinds import register_figure_kinds
from campaign.searchable import register_searchable
from campaign.slots import fill_slot
from campaign.stylesheets import add_stylesheet
from campaign.tables import export_tables
from characters.combat.figure_kind import OpponentKind
from characters.combat.models import Attack, Fight, Opponent, Turn
from characters.combat.search import OPPONENTS
from characters.combat.services import damage, entrances, falls, fights, opponents, totals, volleys
from characters.ledger.kinds import with_lines
from characters.ledger.signals import lines_written, sheets_corrected
from characters.sheet_annotations import read_with_sheet
from rolls.kinds import register_roll_kinds

entries_corrected.connect(entrances.require_present)

lines_written.connect(falls.tell_of_falls)
sheets_corrected.connect(falls.follow_corrections)

add_stylesheet("combat", 61)
fill_slot("masters_roll_actions", "combat/cards/total_actions.html")
read_with_sheet("has_targets", Exists(opponents.attackable().filter(campaign=OuterRef("campaign"))))
register_figure_kinds(OpponentKind)
export_tables(Opponent, Attack, Fight, Turn)
register_searchable(OPPONENTS)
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
    # A hidden opponent gives up its number to one that comes out in sight.
    with_lines("renumbering", needs_figure=True, follows=always),
    # What players are told of it.
    notice(
        "entrance", nests=False, follows=always, revert=entrances.withdraw_card, objection=entrances.stays_withdrawn
    ),
    EntryKind("turn", facts=fights.RoundFacts),
    notice("round"),
    notice("fall", nests=False, needs_figure=True),
    EntryKind("volley", "combat/cards/volley.html", load=volleys.load_volleys, may_undo=by_master),
    EntryKind(
        "applied",
        "combat/cards/applied.html",
        facts=totals.AppliedFacts,
        about_kinds=("roll",),
        load=totals.load_applied,
        may_undo=by_master,
        follows=always,
        objection=totals.objection,
    ),
    notice(
        "fight_over",
        facts=fights.RoundFacts,
        may_undo=by_master,
        follows=always,
        revert=fights.resume,
        apply=fights.end_again,
    ),
)
