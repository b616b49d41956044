from campaign.feed.kinds import always, by_master, notice, register_entry_kinds
from campaign.searchable import register_searchable
from campaign.slots import fill_slot
from campaign.stylesheets import add_stylesheet
from campaign.tables import export_tables
from characters.encounters.models import Encounter, Gift, Loot, Member, Parcel, Place, Start
from characters.encounters.search import PREPARED
from characters.encounters.services import parcels, starting
from characters.ledger.kinds import with_lines

add_stylesheet("encounters", 66)
fill_slot("adventure_prep", "encounters/on_adventure.html", position=100)
fill_slot("prep_tab", "encounters/on_table.html", position=100)

register_searchable(*PREPARED)
export_tables(Encounter, Member, Start, Place, Parcel, Loot, Gift)
register_entry_kinds(
    notice(
        "lineup",
        facts=starting.LineupFacts,
        about_kinds=("brought_out",),
        follows=always,
        revert=starting.leave_fight,
        apply=starting.return_to_fight,
    ),
    # What players are told when an encounter starts a fight.
    notice("fight_begun", about_kinds=("brought_out",), nests=False, follows=always),
    with_lines("parcel", needs_figure=True, may_undo=by_master, apply=parcels.give_again),
)
