"""Steps of a random Lightraiders history: losses, and the conditions that WordRunes give."""

from characters.games.lightraiders.models import Enchantment, WordRune
from characters.games.lightraiders.services import maturity, runes
from characters.gear import services as holdings


def take_units(random, history):
    code, units = random.choice(["JO", "SC"]), random.choice([3, 12, 90])
    return lambda run: maturity.take(run.master, [run.first], code, units)


def learn_rune(random, history):
    values = {"name": f"Rock {len(history.steps)}", "effect": "add", "amount": 2, "tests": "HO", "until": "fight"}
    return lambda run: holdings.add(run.master, run.second, WordRune, values)


def recite_with_effect(random, history):
    number = history.earlier("learn_rune")
    return lambda run: runes.recite(run.master, run.holding_of(number, WordRune))


def enchant(random, history):
    values = {"name": f"Greed {len(history.steps)}", "dl": 5, "code": "WIS"}
    return lambda run: holdings.add(run.master, run.boss, Enchantment, values)


MOVES = [take_units, learn_rune, recite_with_effect, enchant]
