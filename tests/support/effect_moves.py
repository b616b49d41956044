"""Steps of a random history: conditions that end with a period, and what criticals, fumbles and shields do."""

from characters.combat.services import damage, volleys
from characters.games.solar_blades.services import attribute_tests, consequences, shields
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.gear import services as holdings
from characters.gear.models import Condition
from rolls.dice_source import Throw


def add_passing_condition(random, history):
    who, values = random.choice(["first", "boss"]), {"name": "Marked", "until": random.choice(["fight", "day"])}
    return lambda run: holdings.add(run.master, getattr(run, who), Condition, values)


def fumble(random, history):
    # The Overlord's Negative Die is there already, so the condition that follows changes no later throw.
    how = Circumstances(mode="negative")
    return lambda run: attribute_tests.attack(run.master, run.fumbler, None, None, how, Throw(faces=[20, 20]))


def stumble(random, history):
    number, rounds = history.earlier("fumble"), random.randint(1, 6)
    return lambda run: consequences.stumble(run.master, run.entry_of(number), [rounds])


def critical(random, history):
    # As above: the Positive Die against an exposed target is there already.
    how = Circumstances(mode="positive")
    return lambda run: attribute_tests.attack(run.master, run.ace, None, run.dummy, how, Throw(faces=[13, 13]))


def press_critical(random, history):
    number, choice = history.earlier("critical"), random.choice(["maximum", "expose", "stagger"])
    rounds, wound = [random.randint(1, 6)], [random.randint(1, 2)]
    if choice == "maximum":
        return lambda run: damage.take_damage_choice(run.master, run.entry_of(number), critical=True, faces=wound)
    return lambda run: consequences.press_critical(run.master, run.entry_of(number), choice, rounds, wound)


def hit_shield_bearer(random, history):
    orders = volleys.Orders("0 Saw", faces=[19], damage_faces=[1])
    return lambda run: volleys.attack(run.master, [run.ogre], [run.ace], orders)


def block(random, history):
    number, face = history.earlier("hit_shield_bearer"), random.choice([12, 18])
    return lambda run: shields.block(run.master, run.entry_of(number).follow_ups.get(kind="roll"), faces=[face])


MOVES = [add_passing_condition]
SOLAR = [fumble, stumble, critical, press_critical, hit_shield_bearer, block]
