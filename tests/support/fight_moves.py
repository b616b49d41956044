"""Steps of a random history: attacks made from the table, and totals applied to several."""

from characters.combat.services import totals, volleys
from characters.sheets import services as sheets
from rolls.dice_source import Throw
from rolls.services.rolling import roll_dice
from tests.support.history import may_be_idle, weighted

HITS = {"solar_blades": [19], "lightraiders": [1, 8]}


def volley(random, history):
    orders = volleys.Orders("0 Saw", faces=HITS[history.run.campaign.game_slug], damage_faces=[random.randint(1, 3)])
    return lambda run: volleys.attack(run.master, [run.ogre], [run.third], orders)


def roll_grenade(random, history):
    face = random.randint(1, 8)
    return lambda run: roll_dice(run.master, "1d8", Throw(faces=[face]))


@weighted(2)
def apply_total(random, history):
    number, heals = history.earlier("roll_grenade"), random.random() < 0.3
    return lambda run: totals.apply_total(
        run.master, run.entry_of(number), {run.minion: False, run.third: True, run.lurker: True}, heals=heals
    )


def fell(random, history):
    return may_be_idle(lambda run: sheets.damage(run.master, run.minion, 6))


MOVES = [volley, roll_grenade, apply_total, fell]
