"""Which rolls are the opponents'. Their successes are no luck of the party's."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Value

from campaign.models import Figure

# This layer knows figures only. The one that has opponents names their model.
_models: dict[str, type[Figure]] = {}


def register_opponent_model(model: type[Figure]) -> None:
    _models["opponent"] = model


def with_sides(rolls: QuerySet[Any], picked: Figure | None = None) -> QuerySet[Any]:
    """Adds `by_opponent`. A figure that the viewer has picked is counted, whichever side it is on."""
    opponents = _models["opponent"].objects.filter(pk=OuterRef("entry__figure"))
    return rolls.annotate(by_opponent=Value(False) if picked else Exists(opponents))
