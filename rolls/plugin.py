from campaign.feed.kinds import EntryKind, register_entry_kind
from rolls.kinds import register_roll_kind
from rolls.reading import load_revised, load_rolls
from rolls.services.correcting import AmendmentFacts, RollFacts, is_use, objection_to_use, roll_corrected
from rolls.services.requests import load_requests
from rolls.services.rolling import TypedDice

register_roll_kind(TypedDice())

register_entry_kind(
    EntryKind(
        "roll",
        "rolls/roll.html",
        menu_template="rolls/menu.html",
        joins=("roll",),
        load=load_rolls,
        nests=False,
        changes_pages=False,
        same_for_bystanders=True,
        facts=RollFacts,
        follows=is_use,
        objection=objection_to_use,
        revert=roll_corrected,
        apply=roll_corrected,
    )
)
register_entry_kind(EntryKind("amendment", "rolls/amendment.html", facts=AmendmentFacts, load=load_revised))
register_entry_kind(EntryKind("reveal", "rolls/reveal.html", load=load_revised, nests=False))
register_entry_kind(EntryKind("request", "rolls/request.html", load=load_requests, nests=False))
