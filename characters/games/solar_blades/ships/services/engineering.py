"""Boosting, repairs and a ship's Durability."""

from collections.abc import Sequence
from typing import Any, ClassVar

from campaign.acts import Act, service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.models import Figure
from characters.combat.services.damage import spending
from characters.figure_kinds import sheet_of
from characters.games.solar_blades.models import rules_of
from characters.games.solar_blades.rules import vehicles
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.games.solar_blades.services.small_rolls import D6Roll, dropping_facts, points_dropped, unspent_roll
from characters.games.solar_blades.ships.effects import BOOSTING
from characters.games.solar_blades.ships.models import FAULT_NAMES, Post
from characters.games.solar_blades.ships.services.keeping import as_it_is, require_fault
from characters.games.solar_blades.ships.services.stations import CrewMember, StationFacts, StationTest, ship_of
from characters.ledger.corrections import settle_effect
from characters.ledger.writing import add_to, record_edits
from rolls.dice_source import Throw
from rolls.models import Roll
from rolls.services.rolling import record_roll

SYSTEMS = ("engines", "weapons")


def roller_of(act: Act, roll: Roll) -> Any:
    assert roll.entry.figure
    return sheet_of(act.campaign, roll.entry.figure)


class ShipDurability(D6Roll):
    name = "solar_ship_durability"
    title = "A ship's Durability Roll"
    actions_template = "ships/cards/durability.html"

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        if "drops" in roll.detail:
            loss = add_to(roller_of(act, roll), durability=-1)
            settle_effect(act, roll, correction, "Lost 1 Durability", loss, durability=-points_dropped(roll))


class Boosting(StationTest):
    name = "solar_boosting"
    title = "Boosting"


class PatchingFacts(StationFacts):
    level: int
    smart: bool


class Patching(StationTest):
    name = "solar_patching"
    title = "Emergency repair"
    facts: ClassVar[type] = PatchingFacts
    actions_template = "ships/cards/patching.html"

    def can_be_spent(self, roll: Roll) -> bool:
        return roll.succeeded


class MendingFacts(StationFacts):
    face: int
    """That of the critical hit's d6 whose effect it repairs."""


class Mending(StationTest):
    name = "solar_mending"
    title = "Repair after a critical hit"
    facts: ClassVar[type] = MendingFacts

    def settle_aboard(self, act: Act, roll: Roll, ship: Any, correction: Entry | None) -> None:
        fault, mended = vehicles.FAULTS[roll.detail["face"]], int(roll.takes_effect and roll.succeeded)
        settle_effect(act, roll, correction, "Repaired", add_to(ship, **{fault: -1}), **{fault: -mended})


def mending_facts(ship: Any, fault: str) -> dict[str, Any]:
    require_fault(ship, fault)
    if fault not in vehicles.REPAIRABLE:
        raise Refused("No test is known for that. The Overlord says when it is put right.")
    face = next(face for face, each in vehicles.FAULTS.items() if each == fault)
    return {"face": face, "explained": [f"Destruction {ship.destruction} sets the Difficulty"]}


@service
def roll_durability(act: Act, ship: Figure, throw: Throw, why: str = "") -> Entry:
    row, facts = as_it_is(act, ship), dropping_facts(rules_of(act.campaign).durability_drops)
    roll = Roll(kind=ShipDurability.name, tested="Durability", label=why, score=row.durability, detail=facts)
    throw.draw(6)
    return record_roll(act, roll, throw, row)


@service
def lose_durability(act: Act, entry: Entry) -> Entry:
    roll = unspent_roll(act, entry, ShipDurability.name)
    if "drops" in roll.detail:
        raise Refused("At this table, Durability drops by itself.")
    return record_edits(act, "Lost 1 Durability", add_to(roller_of(act, roll), durability=-1), **spending(roll))


@service
def boost(
    act: Act, ship: Figure, hero: Figure, system: str, how: Circumstances, throw: Throw, d6: Sequence[int] = ()
) -> Entry:
    hand = CrewMember.at(act, ship, hero, Post.ENGINEER)
    how = Circumstances(how.difficulty, how.mode, label=f"the {system} of {hand.ship}")
    entry = hand.roll(act, Boosting.name, "Boosting", how, throw, task=BOOSTING)
    # It hangs on an entry of its own, as it is forced whatever the verdict.
    forced = Throw.following(act.post("marker", about=entry, quiet=True), d6)
    roll_durability(act, hand.ship, forced, f"Forced by boosting the {system}")
    return entry


@service
def patch(act: Act, ship: Figure, hero: Figure, how: Circumstances, throw: Throw) -> Entry:
    hand = CrewMember.at(act, ship, hero, Post.ENGINEER)
    smart = hand.hero.halves_repairs
    how = Circumstances(how.difficulty, how.mode, repair=smart, label=f"the Hull of {hand.ship}")
    return hand.roll(act, Patching.name, "Emergency repair", how, throw, level=hand.hero.level, smart=smart)


@service
def restore_hull(act: Act, entry: Entry, amount: int) -> Entry:
    roll = unspent_roll(act, entry, Patching.name)
    if not (roll.succeeded and roll.takes_effect):
        raise Refused("Only a repair that succeeded, and is not blind, restores Hull.")
    restored = vehicles.hull_restored(amount, roll.detail["level"], roll.detail["smart"])
    text = f"Restored {restored} Hull"
    if restored != amount:
        text += f": {amount}, and {restored - amount} for the Level of the Smart"
    return record_edits(act, text, add_to(ship_of(act, roll), vitality=restored), **spending(roll))


@service
def mend(act: Act, ship: Figure, hero: Figure, fault: str, how: Circumstances, throw: Throw) -> Entry:
    hand = CrewMember.at(act, ship, hero, Post.ENGINEER)
    facts, smart = mending_facts(hand.ship, fault), hand.hero.halves_repairs
    label = f"{FAULT_NAMES[fault]}, on {hand.ship}"
    how = Circumstances(how.difficulty + hand.ship.destruction, how.mode, repair=smart, label=label)
    return hand.roll(act, Mending.name, "Repair", how, throw, **facts)
