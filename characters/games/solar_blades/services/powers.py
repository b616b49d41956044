from collections.abc import Sequence
from typing import Any, NotRequired

from campaign.acts import Act, service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from characters.combat.services.damage import FollowingRoll, spending
from characters.games.solar_blades.models import Hero, Power
from characters.games.solar_blades.rules import Attribute
from characters.games.solar_blades.rules.sheet import power_cost
from characters.games.solar_blades.services.attribute_tests import Circumstances, D20Test, TestFacts, test_attribute
from characters.games.solar_blades.services.small_rolls import hero_of, unspent_roll
from characters.gear.models import Holding, HoldingRoll
from characters.gear.services import still_held
from characters.ledger import writing
from characters.ledger.corrections import settle_effect
from characters.ledger.operations import AddAll
from characters.ledger.writing import ask, expect, record_edits, set_to
from characters.sheets.services import require_in_play
from rolls.dice_source import Throw
from rolls.models import Roll
from rolls.services.rolling import DiceFacts, record_roll, throw_notation
from rolls.tables.lookup import named, tables_of
from rolls.tables.results import Result
from rolls.tables.services import look_up

BACKLASH_TABLES = ("Backlash", "Backlashes", "Backlash table")


class PowerFacts(TestFacts):
    power_level: int
    cost: int


class PowerTest(D20Test):
    name = "solar_power"
    title = "Power"
    facts = PowerFacts
    actions_template = "solar_blades/cards/power_actions.html"
    amendable = {"power_level": "Power Level"}

    def amend(self, roll: Roll, name: str, value: int) -> None:
        hero, former = hero_of(roll), roll.detail["power_level"]
        # The cost goes by the caster's Level at the time.
        lines = hero.changes.counting().as_replayed().filter(stat="level", entry_id__lt=roll.pk).exclude(operation="")
        level = lines.values_list("now_after", flat=True).last() or hero.level
        roll.difficulty = max(0, (roll.difficulty or 0) + value - former)
        roll.detail |= {"power_level": value, "cost": power_cost(value, level)}
        roll.label = _label(roll.subject.holding, value)

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        # The cost is paid whatever the result, so it gives nothing away about a blind roll.
        cost = 0 if roll.entry.struck else roll.detail["cost"]
        payment = ask(hero_of(roll), AddAll(), "vitality", -cost)
        settle_effect(act, roll, correction, "Paid for the power", payment, vitality=-cost)

    def can_be_spent(self, roll: Roll) -> bool:
        return not roll.succeeded


def _label(power: Holding, power_level: int) -> str:
    return f"{power}, Power Level {power_level}"


class BacklashFacts(DiceFacts):
    result: NotRequired[Result]
    by_total: NotRequired[dict[str, Result]]
    """Each result that it has had, so that an amendment which is taken back rolls nothing again."""


class Backlash(FollowingRoll):
    name = "solar_backlash"
    title = "Backlash"
    template = "tables/card.html"
    actions_template = "solar_blades/cards/backlash_actions.html"
    facts = BacklashFacts

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        """The same die, with the Power Level as the casting has it now."""
        if correction and roll.entry.about:
            notation = _backlash_dice(Roll.objects.get(pk=roll.entry.about_id or 0))
            throw_notation(roll, notation, Throw(faces=[roll.dice[0][1]]))
            if "result" in roll.detail:
                roll.dice += _read_backlash(act, roll)
            roll.save()
            if correction.about_id != roll.pk:
                act.refresh_pages(about=roll.entry, figure=roll.entry.figure)


def _read_backlash(act: Act, roll: Roll) -> list[list[Any]]:
    """Looks the total up in the campaign's own table, if it has one. Returns the further dice that this took."""
    results, total = roll.detail.get("by_total", {}), str(roll.total)
    further_dice: list[list[Any]] = []
    if total not in results and (table := named(tables_of(act.campaign), *BACKLASH_TABLES)):
        results[total], further_dice = look_up(act, table, roll.total or 0)
    if results:
        gone = Result(text="Look the total up in the book.", mentions=[], remarks=["The table has been removed."])
        roll.detail |= {"result": results.get(total, gone), "by_total": results}
    return further_dice


def _backlash_dice(casting: Roll) -> str:
    return f"1d6+{casting.detail['power_level']}"


@service
def cast(act: Act, power: Power, power_level: int, mode: str, throw: Throw) -> Entry:
    power = still_held(act, power)
    needs = writing.apply(act, [expect(power, "lost", 0, f"{power} is lost for the day.")])
    hero = Hero.objects.get(pk=power.figure_id)
    needs += require_in_play(act, hero)
    how = Circumstances(power_level, mode, label=_label(power, power_level))
    facts = {"power_level": power_level, "cost": power_cost(power_level, hero.level)}
    if facts["cost"] > hero.vitality:
        raise Refused(
            f"At Power Level {power_level} it costs {facts['cost']} Vitality, and {hero} has {hero.vitality}."
        )
    entry = test_attribute(act, hero, Attribute.WILLPOWER, how, throw, PowerTest.name, **facts)
    HoldingRoll.objects.create(roll=entry.roll, holding=power)
    return writing.attach(act, entry, needs)


def _failed_casting(act: Act, entry: Entry) -> Roll:
    roll = unspent_roll(act, entry, PowerTest.name)
    if roll.succeeded:
        raise Refused("The power worked.")
    return roll


@service
def lose_for_the_day(act: Act, entry: Entry) -> Entry:
    roll = _failed_casting(act, entry)
    power = still_held(act, Power(pk=roll.subject.holding_id))
    return record_edits(act, f"Lost {power} for the day", set_to(power, lost=1), **spending(roll))


@service
def take_backlash(act: Act, entry: Entry, faces: Sequence[int] = (), audience: str = Audience.EVERYONE) -> Entry:
    casting = _failed_casting(act, entry)
    throw = Throw.following(casting.entry, faces, audience)
    roll = Roll(kind=Backlash.name, tested="Backlash")
    throw_notation(roll, _backlash_dice(casting), throw)
    throw.finish(act.campaign)  # Refuses a spare face before the result's dice can hide it.
    throw.thrown += _read_backlash(act, roll)
    if "result" not in roll.detail:
        roll.label = "look the total up in the book"
    return record_roll(act, roll, throw, casting.entry.figure)
