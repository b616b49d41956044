from characters.games.solar_blades.ships.library import SHIPS
from characters.games.solar_blades.ships.models import EnemyShip, Ship, ShipWeapon
from characters.games.solar_blades.ships.services import keeping
from characters.gear import services as holdings
from characters.library import services as library
from characters.library.bringing import Group, bring_out
from tests.support.cast import Table

MOTH = {"scale": 2, "max_vitality": 30, "maneuverability": 14, "armour": 1, "shields": 1, "durability": 4}
TRAITS = {"scale": 2, "maneuverability": 12, "shields": 1, "durability": 3, "targeting": 0}
WEAPONS = [("Rail gun", "2d6", ""), ("Ion lash", "1d6", "electromagnetic"), ("Fang", "5d6", "torpedo")]


def ship_of(table, name="Moth", **values):
    made = keeping.add(table.master, MOTH | {"name": name} | values, {"name": "Lasers", "damage": "2d6"})
    return Ship.objects.get(pk=made.figure_id)


def weapon_of(table, ship, name, **values):
    holdings.add(table.master, ship, ShipWeapon, {"name": name} | values)
    return ShipWeapon.objects.get(figure=ship, name=name)


def ship_in_library(table, name="Cutter", *, rank=3, hull=20, armour=1, **traits):
    attacks = [dict(zip(("name", "damage", "against"), each, strict=True)) for each in WEAPONS]
    values = {"name": name, "rank": rank, "vitality": str(hull), "armour": armour, "attacks": attacks}
    library.add(table.master, SHIPS, values | {"traits": TRAITS | traits})
    return SHIPS.rows(table.campaign).get(name=name)


def enemy_of(table, name="Cutter", *, hidden=False, count=1, **values):
    bring_out(table.master, [Group(ship_in_library(table, name, **values), count, hidden)])
    return EnemyShip.objects.filter(campaign=table.campaign).last()


class Crew(Table):
    """Brakka (Agility 15) pilots `moth` and fires its `lasers`. Kaylia, the Smart, is its engineer."""

    def __init__(self):
        super().__init__()
        self.moth, self.cutter = ship_of(self), enemy_of(self)
        self.lasers = ShipWeapon.objects.get(figure=self.moth)
        for hero, post in (self.brakka, "pilot"), (self.brakka, "gunner"), (self.kaylia, "engineer"):
            keeping.take_station(hero.player, self.moth, hero, post)
