"""Steps of a random history with companions.

`hound` fights, and never falls. `mule` comes and goes, and is a spare's, as an undone absence gives back no lost turn.
"""

from characters.combat.services import volleys
from characters.companions.services import keeping
from characters.gear import services as holdings
from characters.gear.models import Item
from characters.ledger.writing import By
from tests.companions.support import attack_of, companion_of
from tests.support.cast import now
from tests.support.fight_moves import HITS
from tests.support.history import may_be_idle

OWN_HITS = {"solar_blades": [5], "lightraiders": [10, 1]}


def set_out(cast, spare):
    cast.hound, cast.mule = companion_of(cast, cast.first, "Hound", vitality=900), companion_of(cast, spare, "Mule")


def dismiss_or_bring_back(random, history):
    serving = not now(history.run.mule).serving

    return may_be_idle(lambda run: keeping.set_serving(run.master, run.mule, serving))


def edit_companion(random, history):
    values = {random.choice(["armour", "max_vitality"]): By(random.choice([-1, 1, 2]))}
    return lambda run: keeping.edit(run.ana, run.hound, values)


def attack_companion(random, history):
    orders = volleys.Orders("0 Saw", faces=HITS[history.run.campaign.game_slug], damage_faces=[random.randint(1, 3)])
    return lambda run: volleys.attack(run.master, [run.ogre], [run.hound], orders)


def companion_attacks(random, history):
    dice = {"faces": OWN_HITS[history.run.campaign.game_slug], "damage_faces": [random.randint(1, 6)]}
    return lambda run: volleys.attack(
        run.master, [run.hound], [run.boss], volleys.Orders(attack_of(run.hound).key, **dice)
    )


def load_companion(random, history):
    number = history.earlier("add_arrows")
    return lambda run: holdings.hand(run.master, run.holding_of(number, Item), run.hound, 1)


MOVES = [dismiss_or_bring_back, edit_companion, attack_companion, companion_attacks, load_companion]
