"""What a companion's card, page and printed sheet show."""

from collections import defaultdict
from collections.abc import Iterable

from characters.companions.models import Companion, CompanionAttack
from characters.gear.models import Condition, Counter, Holding, Item
from characters.sheets.models import Character

HELD: dict[str, type[Holding]] = {
    "attacks": CompanionAttack,
    "conditions": Condition,
    "items": Item,
    "counters": Counter,
}


def with_holdings(companions: Iterable[Companion]) -> list[Companion]:
    """Gives each its `held`, and the same by the names in `HELD`, in one query."""
    found = {each.pk: each for each in companions}
    relations = {model.__name__.lower(): model for model in HELD.values()}
    for each in found.values():
        each.held = defaultdict(list)
        for name, model in HELD.items():
            setattr(each, name, each.held[model])
    for holding in Holding.objects.filter(figure__in=found, held=1).select_related(*relations):
        for name, model in relations.items():
            if row := getattr(holding, name, None):
                found[holding.figure_id].held[model].append(row)
    return list(found.values())


def serving(owner: Character) -> list[Companion]:
    companions = list(Companion.objects.filter(owner=owner.pk, serving=1))
    for each in companions:
        each.owner, each.campaign = owner, owner.campaign
    return with_holdings(companions)
