"""What a foe has in one game only. On the table a trait is a holding, and in the library it is that holding's stats."""

from collections.abc import Mapping
from typing import Any

from campaign.models import Campaign, Figure
from characters.gear.models import Holding
from characters.ledger.writing import Edit, opened
from characters.rulebook import rulebook

Traits = Mapping[str, Mapping[str, Any]]
"""By their names in the game's `foe_traits`."""


def columns_of(model: type[Holding]) -> list[str]:
    return [name for name in model.stats if name not in ("held", "note")]


def traits_of(campaign: Campaign, foe: Figure) -> Traits:
    found = {
        slug: kind.model._default_manager.filter(figure=foe, held=1).values(*columns_of(kind.model)).last()
        for slug, kind in rulebook(campaign).foe_traits.items()
    }
    return {slug: values for slug, values in found.items() if values}


def new_traits(foe: Figure, traits: Traits) -> list[Edit]:
    kinds = rulebook(foe.campaign).foe_traits
    return [opened(kind.model(figure=foe), **traits[slug]) for slug, kind in kinds.items() if slug in traits]
