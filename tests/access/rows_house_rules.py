from characters.games.solar_blades.models import LibraryPower
from tests.access.row import MASTER, OWNER, Row


def power(table):
    return [LibraryPower.objects.create(campaign=table.campaign, name="Flare", is_open=True)]


ROWS = [
    Row("solar_blades:house_rules", MASTER, lambda t: ["rulings"]),
    Row("solar_blades:new_archetype", MASTER),
    Row("solar_blades:archetype", MASTER, lambda t: [b"smart".hex()]),
    Row("solar_blades:archetype_ability", MASTER, lambda t: [b"smart".hex()]),
    Row("solar_blades:new_library_power", MASTER),
    Row("solar_blades:library_power", MASTER, power),
    Row("solar_blades:pick_power", OWNER, lambda t: power(t) and [t.kaylia]),
]
