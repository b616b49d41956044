"""The steps of a random history that change Solar Blades' rules."""

from dataclasses import replace

from characters.games.solar_blades.house_rules import services
from characters.games.solar_blades.rules.archetypes import BOOK_ARCHETYPES
from tests.support.history import may_be_idle


def change_rules(random, history):
    nimble = replace(BOOK_ARCHETYPES["nimble"], vitality=random.randint(2, 4), recovery="1d6+3")
    parts = random.choice([{"level_steps": (random.randint(1, 3), 2)}, {"archetype:nimble": nimble}])
    return may_be_idle(lambda run: services.change(run.master, lambda house: parts))
