from campaign.feed.kinds import EntryKind, register_entry_kinds
from campaign.feed.search import searchable_entries
from campaign.notes.targets import DICE_BUTTONS
from campaign.searchable import register_searchable
from campaign.slots import fill_slot
from campaign.tables import export_tables
from rolls.dice_buttons import dice_button
from rolls.kinds import register_roll_kinds
from rolls.models import Roll
from rolls.presenters import load_revised, load_rolls
from rolls.services.corrections import AmendmentFacts, RollFacts, is_use, objection_to_use, roll_corrected
from rolls.services.rolling import TypedDice

register_searchable(searchable_entries("roll", "Rolls", 60, by_character=True))
export_tables(Roll)
register_roll_kinds(TypedDice)
register_entry_kinds(
    EntryKind(
        "roll",
        "rolls/roll.html",
        menu_template="rolls/menu.html",
        joins=("roll",),
        load=load_rolls,
        by_label="rolled by",
        nests=False,
        changes_pages=False,
        same_for_bystanders=True,
        facts=RollFacts,
        extended_by=Roll,
        follows=is_use,
        objection=objection_to_use,
        revert=roll_corrected,
        apply=roll_corrected,
    ),
    EntryKind("amendment", "rolls/amendment.html", facts=AmendmentFacts, about_kinds=("roll",), load=load_revised),
    EntryKind("reveal", "rolls/reveal.html", about_kinds=("roll",), load=load_revised, nests=False),
)
fill_slot("card_stub", "rolls/stub.html")
fill_slot("below_note", "rolls/floating_verdict.html")
DICE_BUTTONS.add("dice", dice_button)
