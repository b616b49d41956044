from django.urls import reverse

from campaign.models import Adventure
from campaign.searchable import Result, Searchable
from campaign.seats.models import Seat


def _result(seat: Seat, adventure: Adventure) -> Result:
    return Result(adventure.title, reverse("adventure", args=[seat.campaign.key, adventure.key]), adventure.summary)


ADVENTURES = Searchable(
    "adventures", "Adventures", Adventure, Adventure.objects.visible_to, _result, 45, ("title",), ("summary",)
)
