"""Steps of a random history with ships. `moth` and `cutter` never fall, and `buggy` comes and goes."""

from characters.combat.services import volleys
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.games.solar_blades.ships.models import EnemyShip, Ship
from characters.games.solar_blades.ships.services import engineering, keeping, piloting
from characters.games.solar_blades.ships.templatetags.ships import evading
from characters.ledger.writing import By
from rolls.dice_source import Throw
from tests.ships.support import enemy_of, ship_of
from tests.support.cast import now
from tests.support.history import may_be_idle


def set_out(cast):
    cast.moth, cast.buggy = ship_of(cast, max_vitality=900), ship_of(cast, "Buggy")
    cast.cutter, cast.mechanic = enemy_of(cast, hull=900), cast.hero(cast.ben, name="Mechanic")
    for post in "engineer", "pilot":
        keeping.take_station(cast.master, cast.moth, cast.mechanic, post)


def state_of_ships(campaign):
    ships = [*Ship.objects.filter(campaign=campaign), *EnemyShip.objects.filter(campaign=campaign)]
    return [{name: getattr(each, name) for name in each.stats} | {"evading": evading(each)} for each in ships]


def lay_up_or_bring_back(random, history):
    serving = not now(history.run.buggy).serving
    return may_be_idle(lambda run: keeping.set_serving(run.master, run.buggy, serving))


def refit(random, history):
    values = {random.choice(["shields", "max_vitality"]): By(random.choice([-1, 1, 2]))}
    return lambda run: keeping.edit(run.ana, run.moth, values)


def shoot_at_ship(random, history):
    orders = volleys.Orders("1 Ion lash", faces=[19], damage_faces=[random.randint(1, 6)])
    return lambda run: volleys.attack(run.master, [run.cutter], [run.moth], orders)


def boost(random, history):
    how, d6 = Circumstances(), [random.randint(1, 6)]
    return lambda run: engineering.boost(run.master, run.moth, run.mechanic, "engines", how, Throw(faces=[1]), d6)


def evade(random, history):
    by, face = random.randint(1, 2), random.choice([1, 5, 19])
    return lambda run: piloting.evade(run.master, run.moth, run.mechanic, by, Circumstances(), Throw(faces=[face]))


def ram(random, history):
    def play(run):
        rammed = piloting.ram(run.master, run.moth, run.mechanic, Circumstances(target=run.cutter), Throw(faces=[6]))
        piloting.collide(run.master, rammed)
        return rammed

    return play


SOLAR = [lay_up_or_bring_back, refit, shoot_at_ship, boost, evade, ram]
