from django.db.models import Q, QuerySet
from django.urls import reverse

from campaign.models import Figure
from campaign.searchable import Result, Searchable
from campaign.seats.models import Seat


def _characters(seat: Seat) -> QuerySet[Figure]:
    characters = seat.campaign.figures.filter(role=Figure.Role.CHARACTER).select_related("player")
    return characters if seat.is_master else characters.filter(Q(player=seat) | Q(character__spare=False))


def _result(seat: Seat, character: Figure) -> Result:
    key = seat.campaign.key
    url = reverse("sheet", args=[key, character.key]) if seat.runs(character) else reverse("table", args=[key])
    return Result(character.name, url, context=str(character.player or ""))


CHARACTERS = Searchable("characters", "Characters", Figure, _characters, _result, 10, titles=("name",))
