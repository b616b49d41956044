from django.urls import reverse

from campaign.models import Figure
from campaign.searchable import Result, Searchable
from campaign.seats.models import Seat
from characters.combat.services.opponents import known_to


def _result(seat: Seat, opponent: Figure) -> Result:
    key = seat.campaign.key
    if seat.is_master:
        return Result(opponent.name, reverse("opponent", args=[key, opponent.key]))
    return Result(opponent.name, reverse("about", args=[key, "opponent", opponent.key]))


OPPONENTS = Searchable("opponents", "Opponents", Figure, known_to, _result, 35, titles=("name",))
