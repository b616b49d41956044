"""Piloting, evading and ramming."""

from dataclasses import replace
from typing import Any, ClassVar

from campaign.acts import Act, service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.models import Figure
from characters.combat.services.damage import combatant
from characters.combat.services.totals import AppliedFacts
from characters.games.solar_blades.rules import vehicles
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.games.solar_blades.services.small_rolls import unspent_roll
from characters.games.solar_blades.ships.effects import EVADING, PILOTING
from characters.games.solar_blades.ships.models import Post
from characters.games.solar_blades.ships.services.stations import CrewMember, StationFacts, StationTest, aimed, ship_of
from characters.ledger import writing
from characters.sheets.services import hurt
from rolls.dice_source import Throw
from rolls.models import Roll

FOE_RAMMING = "solar_foe_ramming"


class Piloting(StationTest):
    name = "solar_piloting"
    title = "Piloting"
    repeatable = True

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        assert roll.entry.figure
        how = Circumstances.of(roll)
        again = Circumstances(how.difficulty, how.mode, target=how.target)
        return pilot(act, ship_of(act, roll), roll.entry.figure, again, throw)


class EvadingFacts(StationFacts):
    evasion: int


class Evading(StationTest):
    """`effects.evasion` reads the latest that stands."""

    name = EVADING
    title = "Evading"
    facts: ClassVar[type] = EvadingFacts
    actions_template = "ships/cards/evading.html"
    amendable = {"evasion": "Evading by"}

    def amend(self, roll: Roll, name: str, value: int) -> None:
        roll.difficulty = max(0, (roll.difficulty or 0) + value - roll.detail[name])
        roll.detail[name] = value

    def settle_aboard(self, act: Act, roll: Roll, ship: Any, correction: Entry | None) -> None:
        type(ship).objects.filter(pk=ship.pk).update(has_evaded=True)
        if correction or roll.takes_effect:
            act.refresh_pages(figure=ship)


class RammingFacts(StationFacts):
    impact: int
    scale: int


class Ramming(StationTest):
    name = "solar_ramming"
    title = "Ramming"
    facts: ClassVar[type] = RammingFacts
    actions_template = "ships/cards/ramming.html"

    def can_be_spent(self, roll: Roll) -> bool:
        return roll.succeeded


def ramming_facts(ship: Any) -> dict[str, Any]:
    return {"weapon": "Ram", "damage": "", "impact": vehicles.ramming_damage(ship.vitality), "scale": ship.scale}


def relying_on_hull(act: Act, rammer: Any, entry: Entry) -> Entry:
    """No correction may change the Hull that the impact came from. A miss counts too, as it can be amended."""
    need = writing.expect(rammer, "vitality", rammer.vitality, f"{rammer} had another Hull when it rammed.")
    return writing.attach(act, entry, writing.apply(act, [need]))


@service
def pilot(act: Act, ship: Figure, hero: Figure, how: Circumstances, throw: Throw) -> Entry:
    hand = CrewMember.at(act, ship, hero, Post.PILOT)
    how = aimed(how, hand.ship.name)
    label = f"{hand.ship} against {how.target}" if how.target else how.label
    return hand.roll(act, Piloting.name, "Piloting", replace(how, label=label), throw, task=PILOTING)


@service
def evade(act: Act, ship: Figure, hero: Figure, evasion: int, how: Circumstances, throw: Throw) -> Entry:
    hand = CrewMember.at(act, ship, hero, Post.PILOT)
    how = Circumstances(how.difficulty + evasion, how.mode, label=f"{hand.ship} evades")
    return hand.roll(act, Evading.name, "Piloting", how, throw, task=PILOTING, evasion=evasion)


@service
def ram(act: Act, ship: Figure, hero: Figure, how: Circumstances, throw: Throw) -> Entry:
    hand = CrewMember.at(act, ship, hero, Post.PILOT)
    if how.target is None:
        raise Refused("Pick what to ram.")
    how = replace(aimed(how, ""), label=f"{hand.ship} rams {how.target}")
    facts = ramming_facts(hand.ship)
    explained = [f"Half of Hull {hand.ship.vitality} is {facts['impact']}"]
    entry = hand.roll(act, Ramming.name, "Piloting", how, throw, task=PILOTING, explained=explained, **facts)
    return relying_on_hull(act, hand.ship, entry)


@service
def collide(act: Act, entry: Entry) -> Entry:
    """Both take the damage, as one entry with one Undo."""
    roll = unspent_roll(act, entry, Ramming.name, FOE_RAMMING)
    if not (roll.succeeded and roll.takes_effect and roll.target):
        raise Refused("Only a ramming that hit, and is not blind, deals damage.")
    applied = act.post("applied", "They collide", about=roll.entry, quiet=True, data=AppliedFacts(spends_roll=True))
    for each in combatant(act, roll.target), ship_of(act, roll):
        fields: dict[str, Any] = {"about": applied, "quiet": True, "data": {"spends_roll": True}}
        hurt(act, each, roll.detail["impact"], less_armour=True, cause=roll, **fields)
    return applied
