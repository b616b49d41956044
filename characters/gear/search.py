from django.db.models import QuerySet

from campaign.searchable import Result, Searchable
from campaign.seats.models import Seat
from characters.figure_kinds import kind_of
from characters.gear.models import Holding


def _items(seat: Seat) -> QuerySet[Holding]:
    return Holding.objects.filter(figure__in=seat.figures_run(), held=1, item__isnull=False).select_related("figure")


def _result(seat: Seat, item: Holding) -> Result:
    owner = item.figure
    return Result(item.name, kind_of(owner).gear_address(seat.campaign, owner), item.note, context=owner.name)


ITEMS = Searchable("gear", "Gear", Holding, _items, _result, 30, titles=("name",), texts=("note",))
