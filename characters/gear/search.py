from django.db.models import QuerySet
from django.urls import reverse

from campaign.searchable import Result, Searchable
from campaign.seats.models import Seat
from characters.gear.models import Holding
from characters.lookups import figures_for


def _items(seat: Seat) -> QuerySet[Holding]:
    return Holding.objects.filter(figure__in=figures_for(seat), held=1, item__isnull=False).select_related("figure")


def _result(seat: Seat, item: Holding) -> Result:
    key, owner = seat.campaign.key, item.figure
    url = reverse("gear", args=[key, owner.key]) if owner.is_character else reverse("stash", args=[key])
    return Result(item.name, url, item.note, context=owner.name)


ITEMS = Searchable("gear", "Gear", Holding, _items, _result, 30, titles=("name",), texts=("note",))
