from django.db.models import prefetch_related_objects

from campaign.feed.kinds import EntryKind, register_entry_kind
from campaign.models import Entry
from characters.ledger.reading import load_changes
from characters.ledger.undoing import master_may_undo
from characters.training.services import lists, skills, weapons, xp

LINES = "characters/cards/ledger.html"


def load_grants(entries: list[Entry]) -> None:
    prefetch_related_objects(entries, "granted_award")


def load_claims(entries: list[Entry]) -> None:
    prefetch_related_objects(entries, "claimed_award")


for kind in (
    EntryKind("xp", "training/cards/xp.html", load=load_grants, may_undo=master_may_undo, undo=xp.undo_grant),
    EntryKind("xp_claim", "training/cards/claim.html", load=load_claims),
    EntryKind("xp_note", LINES, load=load_changes),
    EntryKind("xp_step", "training/cards/step.html", nests=False, same_for_bystanders=True),
    EntryKind("enrolment", LINES, load=load_changes),
    EntryKind("packing", LINES, load=load_changes, may_undo=master_may_undo, undo=weapons.undo_pack),
    # Originals, a weapon found, and a potential typed by hand.
    EntryKind("training", LINES, load=load_changes, may_undo=master_may_undo, undo=skills.undo),
    # What changed along with a score or a formula.
    EntryKind("ratings", "training/cards/ratings.html", load=load_changes),
    EntryKind(
        "ability_list", "training/cards/list.html", nests=False, may_undo=master_may_undo, undo=lists.undo_revision
    ),
):
    register_entry_kind(kind)
