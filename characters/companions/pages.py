"""What a companion's card, page and printed sheet show."""

from django.db.models import FilteredRelation, Q

from characters.companions.models import Companion, CompanionAttack
from characters.gear.held import HeldLists
from characters.gear.models import Condition, Counter, Item
from characters.sheets.models import Character

HELD = HeldLists(attacks=CompanionAttack, conditions=Condition, items=Item, counters=Counter)


def serving(owner: Character) -> list[Companion]:
    """With what they hold, in one query, which has a row for each holding."""
    rows = (
        Companion.objects.filter(owner=owner.pk, serving=1)
        .annotate(holding=FilteredRelation("holdings", condition=Q(holdings__held=1)))
        .select_related(*(f"holding__{name}" for name in HELD.relations))
        .order_by("pk", "holding__id")
    )
    found: dict[int, Companion] = {}
    for row in rows:
        if row.pk not in found:
            row.owner, row.campaign = owner, owner.campaign
            found[row.pk] = row
            HELD.clear(row)
        if holding := getattr(row, "holding", None):
            HELD.add(found[row.pk], holding)
    return list(found.values())
