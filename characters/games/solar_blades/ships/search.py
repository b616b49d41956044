from dataclasses import replace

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


def _with_notes(seat: Seat, ship: Ship) -> Result:
    return replace(_result(seat, ship), text=ship.notes)


CREWS_SHIPS = Searchable("ships", "Ships", Figure, known_to, _result, 13, titles=("name",))
# An index reads one table, and the name is in another.
SHIP_NOTES = Searchable("ship_notes", "Notes on ships", Ship, known_to, _with_notes, 29, texts=("notes",))
