from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse

from campaign.models import Adventure
from campaign.searchable import Result, Searchable
from campaign.seats.models import Seat
from characters.encounters.models import Encounter, Loot, Parcel


def _prepared(model: Any, seat: Seat) -> QuerySet[Any]:
    rows = model.objects.filter(adventure__in=Adventure.objects.visible_to(seat), removed=False)
    return rows.select_related("adventure")


def _result(seat: Seat, row: Encounter | Parcel) -> Result:
    page = reverse("adventure", args=[seat.campaign.key, row.adventure.key])
    return Result(row.name, f"{page}#{row._meta.model_name}-{row.key}", context=row.adventure.title)


def _loot(seat: Seat) -> QuerySet[Loot]:
    return Loot.objects.filter(parcel__in=_prepared(Parcel, seat)).select_related("parcel__adventure")


def _loot_result(seat: Seat, loot: Loot) -> Result:
    return Result(loot.name, _result(seat, loot.parcel).url, loot.note, context=loot.parcel.name)


_for_masters = partial(Searchable, position=90, titles=("name",), masters_only=True)
PREPARED = (
    _for_masters("encounters", "Encounters", Encounter, partial(_prepared, Encounter), _result),
    _for_masters("parcels", "Parcels", Parcel, partial(_prepared, Parcel), _result),
    _for_masters("loot", "Loot in parcels", Loot, _loot, _loot_result, texts=("note",)),
)
