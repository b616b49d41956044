"""What a companion's card, page and printed sheet show."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import FilteredRelation, Q

from characters.companions.models import Companion, CompanionAttack
from characters.gear.models import Condition, Counter, Holding, Item
from characters.sheets.models import Character

HELD: dict[str, type[Holding]] = {
    "attacks": CompanionAttack,
    "conditions": Condition,
    "items": Item,
    "counters": Counter,
}
RELATIONS = {model.__name__.lower(): model for model in HELD.values()}


def _empty_handed(companion: Companion) -> Companion:
    companion.held = defaultdict(list)
    for name, model in HELD.items():
        setattr(companion, name, companion.held[model])
    return companion


def _hand(companion: Companion, holding: Holding) -> None:
    for name, model in RELATIONS.items():
        if row := getattr(holding, name, None):
            companion.held[model].append(row)


def with_holdings(companions: Iterable[Companion]) -> list[Companion]:
    """Gives each its `held`, and the same by the names in `HELD`, in one query."""
    found = {each.pk: _empty_handed(each) for each in companions}
    for holding in Holding.objects.filter(figure__in=found, held=1).select_related(*RELATIONS):
        _hand(found[holding.figure_id], holding)
    return list(found.values())


def serving(owner: Character) -> list[Companion]:
    """With what they hold, in one query, which has a row for each holding."""
    rows = (
        Companion.objects.filter(owner=owner.pk, serving=1)
        .annotate(holding=FilteredRelation("holdings", condition=Q(holdings__held=1)))
        .select_related(*(f"holding__{name}" for name in RELATIONS))
        .order_by("pk", "holding__id")
    )
    found: dict[int, Companion] = {}
    for row in rows:
        if row.pk not in found:
            row.owner, row.campaign = owner, owner.campaign
            found[row.pk] = _empty_handed(row)
        if holding := getattr(row, "holding", None):
            _hand(found[row.pk], holding)
    return list(found.values())
