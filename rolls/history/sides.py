"""Which rolls are the opponents'. They are left out of the party's luck."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Value

from campaign.figure_kinds import roles
from campaign.models import Figure


def with_sides(rolls: QuerySet[Any], picked: Figure | None = None) -> QuerySet[Any]:
    """Adds `by_opponent`. A figure that the viewer has picked is counted, whichever side it is on."""
    opponents = Figure.objects.filter(pk=OuterRef("entry__figure"), role__in=roles(is_foe=True))
    return rolls.annotate(by_opponent=Value(False) if picked else Exists(opponents))
