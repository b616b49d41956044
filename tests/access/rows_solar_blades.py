from characters.games.solar_blades.models import Power, Talent
from characters.games.solar_blades.services import attribute_tests, powers, small_rolls
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.gear import services as holdings
from rolls.dice_source import Throw
from tests.access.row import MASTER, OWNER, SEATED, Row
from tests.access.rows_characters import item, kaylia


def power(table):
    holdings.add(table.ana, table.kaylia, Power, {"name": "Lance"})
    return [Power.objects.get()]


def talent(table):
    holdings.add(table.ana, table.kaylia, Talent, {"name": "Jury-rig", "fixed_uses": 1, "comes_back": "day"})
    return [Talent.objects.get()]


def failed_casting(table):
    return [powers.cast(table.ana, *power(table), 1, "plain", Throw(faces=[19]))]


def failed_sanity(table):
    return [attribute_tests.test_sanity(table.ana, table.kaylia, "weird", Circumstances(), Throw(faces=[19]))]


ROWS = [
    Row("solar_blades:create", SEATED),
    Row("solar_blades:roll_attributes", SEATED, post={}),
    Row("solar_blades:ask", MASTER, post={"test": "agility"}),
    Row("solar_blades:opponent_roll", MASTER),
    Row("solar_blades:level_up", OWNER, lambda t: [t.hero(t.ana, name="Veteran", progress=2)]),
    Row("solar_blades:credit_points", OWNER, kaylia),
    Row("solar_blades:test", OWNER, kaylia, {"attribute": "physique"}),
    Row("solar_blades:unarmed", OWNER, kaylia, {}),
    Row("solar_blades:attack", OWNER, lambda t: [t.kaylia, t.give(t.kaylia, "Gun", "Pistol")], {}),
    Row("solar_blades:sanity", OWNER, kaylia),
    Row("solar_blades:credits", OWNER, kaylia),
    Row("solar_blades:luck", OWNER, kaylia, {}),
    Row("solar_blades:recovery", OWNER, kaylia, {}),
    Row("solar_blades:use_ability", OWNER, lambda t: [t.hero(t.ana, name="Vex", archetype="nimble"), "dodge"], {}),
    Row("solar_blades:complication", OWNER, kaylia, {}),
    Row("solar_blades:durability", OWNER, item, {}),
    Row("solar_blades:use_talent", OWNER, talent, {}),
    Row("solar_blades:cast", OWNER, power),
    Row("solar_blades:lose_one", OWNER, lambda t: [small_rolls.roll_luck(t.ana, t.kaylia, Throw())], {}),
    Row("solar_blades:lose_power", OWNER, failed_casting, {}),
    Row("solar_blades:backlash", OWNER, failed_casting, {}),
    Row("solar_blades:sanity_loss", OWNER, failed_sanity, {}),
]
