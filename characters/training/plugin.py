from django.db.models import prefetch_related_objects

from campaign.feed.kinds import EntryKind, always, by_master, register_entry_kinds
from campaign.feed.models import Entry
from campaign.menus import Link, menu_item
from campaign.seats.models import Seat
from campaign.stylesheets import add_stylesheet
from campaign.tables import export_tables
from characters.ledger.kinds import with_lines
from characters.training.list_history import RevisionFacts
from characters.training.models import Ability, Award, Packing, Settings, Skill
from characters.training.ratings import AbilityList
from characters.training.services import lists, skills, weapons, xp
from characters.training.services.grants import GrantFacts, StepFacts


def load_grants(entries: list[Entry]) -> None:
    prefetch_related_objects(entries, "granted_award")


def load_claims(entries: list[Entry]) -> None:
    prefetch_related_objects(entries, "claimed_award")


add_stylesheet("training", 70)
export_tables(Settings, Ability, Skill, Award, Packing)
register_entry_kinds(
    EntryKind(
        "xp",
        "training/cards/xp.html",
        facts=GrantFacts,
        load=load_grants,
        may_undo=by_master,
        follows=always,
        objection=xp.objection_to_grant,
        revert=xp.grant_struck,
        apply=xp.grant_restored,
    ),
    EntryKind("xp_claim", "training/cards/claim.html", load=load_claims),
    EntryKind(
        "xp_step", "training/cards/step.html", facts=StepFacts, nests=False, same_for_bystanders=True, follows=always
    ),
    # XP that version 1.0.0 took back.
    with_lines("xp_note"),
    with_lines("enrolment", follows=always),
    with_lines("packing", facts=weapons.PackingFacts, may_undo=by_master),
    # Originals, a weapon found, and a potential typed by hand.
    with_lines("training", may_undo=by_master),
    # What changed along with a score or a formula.
    with_lines("ratings", template="training/cards/ratings.html", facts=skills.RatingsFacts, follows=always),
    EntryKind(
        "ability_list",
        "training/cards/list.html",
        facts=RevisionFacts,
        nests=False,
        may_undo=by_master,
        revert=lists.revision_corrected,
        apply=lists.revision_corrected,
    ),
)


@menu_item(820)
def abilities(seat: Seat) -> list[Link]:
    link = Link("Abilities and weapons", "ability_list", "and their formulas")
    return [link] if AbilityList(seat.campaign).in_use else []
