"""The crew's ship in the Solar Blades demo, and an enemy for it in the library. Both are our own invention."""

from campaign.pictures.services import set_picture
from campaign.seats.models import Seat
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.ships.library import SHIPS
from characters.games.solar_blades.ships.models import Ship, ShipWeapon, Sort
from characters.games.solar_blades.ships.services import keeping
from characters.gear import services as holdings
from characters.gear.models import Item
from characters.library import services as library
from starledger.demo.pictures import picture

MOTH = {
    "name": "Crimson Moth",
    "scale": 2,
    "max_vitality": 30,
    "maneuverability": 14,
    "armour": 1,
    "shields": 1,
    "durability": 4,
    "targeting": 1,
    "notes": "Borrowed from the Star Cartel, who would like it back. The port airlock sticks.",
}
CUTTER = {
    "name": "Cartel Cutter",
    "rank": 3,
    "vitality": "18",
    "armour": 1,
    "traits": {"scale": 2, "maneuverability": 13, "shields": 1, "durability": 3, "targeting": 0},
    "attacks": [
        {"name": "Rail gun", "damage": "2d6", "against": ""},
        {"name": "Ion lash", "damage": "1d6", "against": Sort.ELECTROMAGNETIC.value},
    ],
    "notes": "Wants the ship back in one piece.",
}


def launch(master: Seat, **crew: Hero) -> None:
    ship = Ship.objects.get(pk=keeping.add(master, MOTH, {"name": "Twin lasers", "damage": "2d6"}).figure_id or 0)
    holdings.add(master, ship, ShipWeapon, {"name": "Proton torpedo", "sort": Sort.TORPEDO.value, "left": 2})
    holdings.add(master, ship, Item, {"name": "Crate of singing eels", "quantity": 3, "load": 2})
    set_picture(master, ship, picture(ship.name))
    for post, hero in crew.items():
        keeping.take_station(hero.player or master, ship, hero, post)
    library.add(master, SHIPS, CUTTER)
