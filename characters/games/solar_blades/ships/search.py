from django.db.models import QuerySet
from django.urls import reverse

from campaign.models import Figure
from campaign.searchable import Result, Searchable
from campaign.seats.models import Seat
from characters.games.solar_blades.ships.models import Ship


def known_to(seat: Seat) -> QuerySet[Ship]:
    return Ship.objects.filter(campaign=seat.campaign_id)


def _result(seat: Seat, ship: Ship) -> Result:
    return Result(ship.name, reverse("solar_blades:ship", args=[seat.campaign.key, ship.key]), context=ship.absence)


CREWS_SHIPS = Searchable("ships", "Ships", Figure, known_to, _result, 13, titles=("name",))
