"""The campaign's list as it was at an earlier entry, worked out from the revisions that stand since."""

from typing import Any, TypedDict

from django.db.models import Q

from campaign.feed.models import Entry
from campaign.models import Campaign
from characters.training.rules import Definition, Kind

Definitions = dict[str, Definition]


class DefinitionFacts(TypedDict):
    code: str
    name: str
    kind: Kind
    formula: str
    damage: str


class RevisionFacts(TypedDict):
    changes: list[str]
    former: list[DefinitionFacts]
    """What it changed or removed, as that was."""
    put: list[DefinitionFacts]


def by_code(kept: list[dict[str, Any]]) -> Definitions:
    return {each["code"]: Definition(**each | {"kind": Kind(each["kind"])}) for each in kept}


def revisions(campaign: Campaign) -> list[Entry]:
    # Version 1.0.0 undid a revision by another one, so both of those count.
    return list(campaign.entries.filter(Q(struck=False) | Q(struck_by=None), kind="ability_list").order_by("id"))


def replaced(definitions: Definitions, old: list[dict[str, Any]], new: list[dict[str, Any]]) -> Definitions:
    gone = by_code(old)
    return {code: each for code, each in definitions.items() if code not in gone} | by_code(new)


def before(present: Definitions, later: list[Entry]) -> Definitions:
    for revision in reversed(later):
        present = replaced(present, revision.data["put"], revision.data["former"])
    return present
