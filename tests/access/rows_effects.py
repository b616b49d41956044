from characters.games.solar_blades.services import attribute_tests, opponents
from characters.games.solar_blades.services.attribute_tests import Circumstances
from rolls.dice_source import Throw
from tests.access.row import OWNER, Row


def attack(table, face):
    return [
        attribute_tests.attack(table.ana, table.kaylia, None, table.opponent(), Circumstances(), Throw(faces=[face]))
    ]


def hit_on_a_shield(table):
    table.give(table.kaylia, "Buckler", "Shield")
    terms = table.kaylia, "agility", "plain", Throw(faces=[19]), table.opponent()
    return [opponents.roll_against(table.master, "Saw", 3, *terms, weapon="Saw", damage="1d6")]


ROWS = [
    Row("solar_blades:critical", OWNER, lambda t: attack(t, 13)),
    Row("solar_blades:fumble", OWNER, lambda t: attack(t, 20)),
    Row("solar_blades:shield", OWNER, hit_on_a_shield),
]
