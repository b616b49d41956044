from collections.abc import Sequence

from campaign.acts import Act, service
from campaign.errors import Refused
from campaign.models import Entry
from characters.games.solar_blades.models import Hero, Power
from characters.games.solar_blades.rules import Attribute
from characters.games.solar_blades.rules.sheet import power_cost
from characters.games.solar_blades.services.attribute_tests import Circumstances, D20Test, test_attribute
from characters.games.solar_blades.services.small_rolls import hero_of, unspent_roll
from characters.ledger.undoing import settle_effect
from characters.ledger.writing import record, set_to
from characters.models import HoldingRoll
from characters.services.damage import FollowingRoll, spending
from characters.services.holdings import still_held
from rolls.models import Roll
from rolls.services.rolling import record as record_roll
from rolls.services.rolling import throw_notation
from rolls.throwing import Throw


class PowerTest(D20Test):
    name = "solar_power"
    title = "Power"
    actions_template = "solar_blades/cards/power_actions.html"

    def settle(self, act: Act, roll: Roll) -> None:
        # The cost is paid whatever the result, so it gives nothing away about a blind roll.
        cost = 0 if roll.entry.struck else roll.detail["cost"]
        settle_effect(act, roll, hero_of(roll), "Paid for the power", vitality=-cost)


class Backlash(FollowingRoll):
    name = "solar_backlash"
    title = "Backlash"


@service
def cast(act: Act, power: Power, power_level: int, mode: str, throw: Throw) -> Entry:
    power = still_held(act, power)
    if power.lost:
        raise Refused(f"{power} is lost for the day.")
    hero = Hero.objects.get(pk=power.figure_id)
    how = Circumstances(power_level, mode, label=f"{power}, Power Level {power_level}")
    facts = {"power_level": power_level, "cost": power_cost(power_level, hero.level)}
    entry = test_attribute(act, hero, Attribute.WILLPOWER, how, throw, PowerTest.name, **facts)
    HoldingRoll.objects.create(roll=entry.roll, holding=power)
    return entry


def _failed_casting(act: Act, entry: Entry) -> Roll:
    roll = unspent_roll(act, entry, PowerTest.name)
    if roll.succeeded:
        raise Refused("The power worked.")
    return roll


@service
def lose_for_the_day(act: Act, entry: Entry) -> Entry:
    roll = _failed_casting(act, entry)
    power = still_held(act, Power(pk=roll.subject.holding_id))
    return record(act, f"Lost {power} for the day", set_to(power, lost=1), **spending(roll))


@service
def take_backlash(act: Act, entry: Entry, faces: Sequence[int] = ()) -> Entry:
    casting = _failed_casting(act, entry)
    throw = Throw.following(casting.entry, faces)
    roll = Roll(kind=Backlash.name, tested="Backlash", label="look the total up in the book")
    throw_notation(roll, f"1d6+{casting.detail['power_level']}", throw)
    return record_roll(act, roll, throw, casting.entry.figure)
