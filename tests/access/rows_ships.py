from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.games.solar_blades.ships.models import ShipWeapon
from characters.games.solar_blades.ships.services import criticals, engineering, gunnery, keeping, piloting
from rolls.dice_source import Throw
from tests.access.row import MASTER, OWNER, SEATED, Row
from tests.ships.support import enemy_of, ship_of


def moth(table):
    return [ship_of(table, comms_out=1, fire=1, destruction=1)]


def cutter(table):
    return [enemy_of(table)]


def at(*posts):
    def aboard(table):
        (ship,) = moth(table)
        for post in posts:
            keeping.take_station(table.ana, ship, table.kaylia, post)
        return [ship, table.kaylia]

    return aboard


def in_battle(table):
    enemy_of(table)
    return at("pilot", "gunner", "engineer")(table)[:1]


def laid_up(table):
    keeping.set_serving(table.master, ship := ship_of(table), False)
    return [ship]


def rammed(table):
    return [piloting.ram(table.ana, *at("pilot")(table), Circumstances(target=enemy_of(table)), Throw(faces=[7]))]


def patched(table):
    return [engineering.patch(table.ana, *at("engineer")(table), Circumstances(), Throw(faces=[7]))]


def struck_critically(table):
    ship, hero = at("gunner")(table)
    how, weapon = Circumstances(target=enemy_of(table)), ShipWeapon.objects.get(figure=ship)
    gunnery.fire(table.ana, weapon, hero, how, Throw(faces=[hero.agility]))
    return [table.campaign.entries.get(roll__kind=criticals.ShipCritical.name)]


def row(name, *args):
    return Row(f"solar_blades:{name}", *args)


ROWS = [
    row("ships", SEATED),
    row("add_ship", SEATED),
    row("ship", SEATED, in_battle),
    row("edit_ship", SEATED, moth),
    row("ship_notes", SEATED, moth),
    row("lay_ship_up", SEATED, moth, {}),
    row("lose_ship", SEATED, moth, {}),
    row("bring_ship_back", SEATED, laid_up, {}),
    row("clear_fault", SEATED, moth, {"fault": "fire"}),
    row("ship_durability", SEATED, moth, {}),
    row("lose_ship_durability", SEATED, lambda t: [engineering.roll_durability(t.ana, ship_of(t), Throw())], {}),
    row("take_station", OWNER, at(), {"post": "pilot"}),
    row("leave_station", OWNER, at("pilot"), {"post": "pilot"}),
    row("ship_pilot", OWNER, at("pilot"), {}),
    row("ship_evade", OWNER, at("pilot"), {"evasion": 2}),
    row("ship_ram", OWNER, at("pilot"), lambda t, *args: {"target": enemy_of(t).key}),
    row("ship_fire", OWNER, at("gunner"), lambda t, ship, hero: {"weapon": ShipWeapon.objects.get(figure=ship).key}),
    row("ship_boost", OWNER, at("engineer"), {"system": "engines"}),
    row("ship_patch", OWNER, at("engineer"), {}),
    row("ship_mend", OWNER, at("engineer"), {"fault": "comms_out"}),
    row("collide", OWNER, rammed, {}),
    row("real_critical_die", OWNER, struck_critically, {"face": 3}),
    row("restore_hull", OWNER, patched, {"amount": 3}),
    row("new_library_ship", MASTER),
    row("add_enemy_ship", MASTER),
    *(
        row(name, MASTER, cutter)
        for name in ("enemy_ship", "copy_enemy_ship", "enemy_evade", "enemy_ram", "enemy_mend")
    ),
]
