"""Steps of a random history: conditions that end with a period, and what a fumble gives."""

from characters.games.solar_blades.services import attribute_tests, consequences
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


MOVES = [add_passing_condition]
SOLAR = [fumble, stumble]
