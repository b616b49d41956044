from django.db.models import QuerySet
from django.urls import reverse

from campaign.models import Figure
from campaign.searchable import Result, Searchable
from campaign.seats.models import Seat
from characters.lookups import characters_known_to
from characters.sheets.models import Character


def _characters(seat: Seat) -> QuerySet[Character]:
    return characters_known_to(seat).select_related("player")


def _result(seat: Seat, character: Figure) -> Result:
    key = seat.campaign.key
    url = reverse("sheet", args=[key, character.key]) if seat.runs(character) else reverse("table", args=[key])
    return Result(character.name, url, context=str(character.player or ""))


CHARACTERS = Searchable("characters", "Characters", Figure, _characters, _result, 10, titles=("name",))
