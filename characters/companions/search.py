from django.db.models import QuerySet
from django.urls import reverse

from campaign.models import Figure
from campaign.searchable import Result, Searchable
from campaign.seats.models import Seat
from characters.companions.models import Companion


def known_to(seat: Seat) -> QuerySet[Companion]:
    companions = Companion.objects.filter(campaign=seat.campaign_id).select_related("owner")
    return companions if seat.is_master else companions.filter(hidden=False)


def _result(seat: Seat, companion: Companion) -> Result:
    key = seat.campaign.key
    url = reverse("companion", args=[key, companion.key]) if seat.runs(companion) else reverse("table", args=[key])
    return Result(companion.name, url, context=companion.owner.name)


COMPANIONS = Searchable("companions", "Companions", Figure, known_to, _result, 12, titles=("name",))
