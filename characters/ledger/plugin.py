from campaign.feed.kinds import EntryKind, always, by_master, by_master_or_last_author, register_entry_kinds
from campaign.feed.signals import corrections_loading, entries_corrected
from campaign.tables import export_tables
from characters.ledger import corrections
from characters.ledger.history import load_corrections, page_changes
from characters.ledger.kinds import with_lines
from characters.ledger.models import Change
from rolls.presenters import spends_roll
from rolls.services.corrections import objection_to_use

corrections_loading.connect(load_corrections)
entries_corrected.connect(corrections.follow_corrections)

export_tables(Change)
register_entry_kinds(
    # What a person did to a sheet.
    with_lines(
        "ledger",
        may_undo=by_master_or_last_author,
        follows=spends_roll,
        objection=objection_to_use,
        page_changes=page_changes,
        same_for_bystanders=True,
    ),
    # What a roll did by itself.
    with_lines(
        "effect",
        facts=corrections.EffectFacts,
        may_undo=by_master,
        follows=always,
        apply=corrections.effect_restored,
        page_changes=page_changes,
        same_for_bystanders=True,
    ),
    # What the end of a turn, fight, day or adventure did.
    with_lines("reset", may_undo=by_master, follows=always),
    # Lines that changed nothing, but would after a correction of the past.
    EntryKind("marker", follows=always),
    # A correction that has no Undo of its own, such as Back in a fight.
    with_lines("reversal"),
)
