"""Luck, Credit, Durability and Recovery Rolls, and the loss of Sanity."""

from collections.abc import Sequence
from typing import TypedDict

from campaign.acts import Act, service
from campaign.exceptions import NotAllowed, Refused
from campaign.feed.models import Audience, Entry
from campaign.models import Figure
from characters.combat.services.damage import FollowingRoll, spending
from characters.games.solar_blades.models import Hero, rules_of
from characters.games.solar_blades.operations import FallShort, UseAbility
from characters.games.solar_blades.rules.house import Drop, drops
from characters.games.solar_blades.rules.sheet import d6_chance, d6_passes
from characters.gear.models import HoldingRoll, Item
from characters.gear.services import still_held
from characters.ledger.corrections import settle_effect
from characters.ledger.writing import add_to, ask, expect, fresh, record_edits
from rolls.dice_source import Throw
from rolls.kinds import ROLL_KINDS, RollKind
from rolls.models import Outcome, Roll
from rolls.services.rolling import DiceFacts, record_roll, reload_roll, throw_notation

ONLY_WHEN_DOWN = "Too Tough to Die works only at 0 Vitality."


class D6Facts(TypedDict, total=False):
    modifier: int
    lucky: bool
    """It spends a use of Luck is on My Side."""
    drops: Drop
    """When the score drops by itself, as the table's rule was at the time."""


class RecoveryFacts(DiceFacts, total=False):
    too_tough: bool


def hero_of(roll: Roll) -> Hero:
    return Hero.objects.get(pk=roll.entry.figure_id or 0)


def dropping_facts(when: Drop) -> dict[str, Drop]:
    return {} if when == "by_hand" else {"drops": when}


def points_dropped(roll: Roll) -> int:
    return int(roll.takes_effect and drops(roll.detail["drops"], roll.succeeded))


def unspent_roll(act: Act, entry: Entry, *kinds: str) -> Roll:
    """A roll whose result the seat may still act on."""
    presenter = reload_roll(act, entry)
    if not presenter.controls:
        raise NotAllowed("That is not your roll.")
    if presenter.roll.kind not in kinds or presenter.spent or presenter.roll.entry.struck:
        raise Refused("That has been settled already.")
    return presenter.roll


class D6Roll(RollKind):
    template = "solar_blades/cards/d6.html"
    facts = D6Facts
    required_fields = ("score", "total", "chance")

    def expected_dice(self, roll: Roll) -> list[int]:
        return [6]

    def judge(self, roll: Roll) -> None:
        score, modifier = roll.score or 0, roll.detail.get("modifier", 0)
        roll.total, roll.chance = roll.face + modifier, float(d6_chance(score, modifier))
        roll.outcome = Outcome.SUCCESS if d6_passes(roll.face, score, modifier) else Outcome.FAILURE


class LuckRoll(D6Roll):
    name = "solar_luck"
    title = "Luck Roll"
    actions_template = "solar_blades/cards/lose_one.html"

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        if "lucky" in roll.detail:
            use = ask(hero_of(roll), UseAbility("lucky"), "lucky_used")
            settle_effect(act, roll, correction, f"Used {roll.label}", use, lucky_used=int(not roll.entry.struck))
        elif "drops" in roll.detail:
            loss = add_to(hero_of(roll), luck=-1, luck_lent=-1)
            settle_effect(act, roll, correction, "Lost 1 Luck", loss, luck=-points_dropped(roll))


class DurabilityRoll(D6Roll):
    name = "solar_durability"
    title = "Durability Roll"
    actions_template = LuckRoll.actions_template

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        subject = HoldingRoll.objects.filter(roll=roll).values("holding")
        # A new roll is settled again once it has been tied to its item.
        if "drops" in roll.detail and (item := Item.objects.filter(pk__in=subject).first()):
            loss = add_to(item, durability=-1)
            settle_effect(act, roll, correction, "Lost 1 Durability", loss, durability=-points_dropped(roll))


class CreditRoll(D6Roll):
    name = "solar_credit"
    title = "Credit Roll"

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        lost, loss = int(roll.takes_effect and not roll.succeeded), ask(hero_of(roll), FallShort(), "credits")
        text = "Short until the adventure ends" if roll.score else "No Credits to lose"
        settle_effect(act, roll, correction, text, loss, credits=-lost, credits_lost=lost)


class RecoveryRoll(RollKind):
    name = "solar_recovery"
    title = "Recovery Roll"
    is_amount = True
    template = "rolls/dice.html"

    facts = RecoveryFacts

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        hero, regained = hero_of(roll), max(0, roll.total or 0) if roll.takes_effect else 0
        used, edits = "too_tough" in roll.detail and not roll.entry.struck, []
        if used:
            edits += [expect(hero, "vitality", 0, ONLY_WHEN_DOWN), ask(hero, UseAbility("too_tough"), "too_tough_used")]
        edits.append(add_to(hero, vitality=regained))
        settle_effect(act, roll, correction, "Recovered", *edits, vitality=regained, too_tough_used=int(used))


class SanityLoss(FollowingRoll):
    name = "solar_sanity_loss"
    title = "Sanity loss"

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        lost = max(0, roll.total or 0) if roll.takes_effect else 0
        settle_effect(act, roll, correction, "Shaken", add_to(hero_of(roll), sanity=-lost), sanity=-lost)


def _roll_d6(act: Act, figure: Figure, roll: Roll, throw: Throw) -> Entry:
    throw.draw(6)
    return record_roll(act, roll, throw, figure)


@service
def roll_luck(act: Act, hero: Hero, throw: Throw, label: str = "", **detail: bool) -> Entry:
    hero = fresh(act, hero)
    roll = Roll(kind=LuckRoll.name, tested="Luck", label=label, score=hero.luck, detail=detail)
    if "lucky" not in detail:
        roll.detail |= dropping_facts(hero.house.luck_drops)
    return _roll_d6(act, hero, roll, throw)


@service
def roll_credits(act: Act, hero: Hero, modifier: int, purchase: str, throw: Throw) -> Entry:
    hero = fresh(act, hero)
    roll = Roll(kind=CreditRoll.name, tested="Credits", label=purchase, score=hero.credits)
    roll.detail["modifier"] = modifier
    return _roll_d6(act, hero, roll, throw)


@service
def roll_durability(act: Act, item: Item, throw: Throw) -> Entry:
    item = still_held(act, item)
    act.require_control(item.figure)
    if not item.wears_out:
        raise Refused(f"{item} has no Durability.")
    roll = Roll(kind=DurabilityRoll.name, tested="Durability", label=item.name, score=item.durability)
    roll.detail |= dropping_facts(rules_of(act.campaign).durability_drops)
    entry = _roll_d6(act, item.figure, roll, throw)
    HoldingRoll.objects.create(roll=roll, holding=item)
    ROLL_KINDS[roll.kind].settle(act, roll)
    return entry


@service
def lose_one(act: Act, entry: Entry) -> Entry:
    """Unless the table has a rule for when Luck or Durability drops, a person decides."""
    roll = unspent_roll(act, entry, LuckRoll.name, DurabilityRoll.name)
    if "drops" in roll.detail:
        raise Refused(f"At this table, {roll.tested} drops by itself.")
    if roll.kind == LuckRoll.name:
        return record_edits(act, "Lost 1 Luck", add_to(hero_of(roll), luck=-1, luck_lent=-1), **spending(roll))
    item = still_held(act, Item(pk=roll.subject.holding_id))
    return record_edits(act, "Lost 1 Durability", add_to(item, durability=-1), **spending(roll))


@service
def roll_recovery(act: Act, hero: Hero, throw: Throw) -> Entry:
    hero = fresh(act, hero)
    roll = throw_notation(Roll(kind=RecoveryRoll.name, tested="Recovery"), hero.require_archetype().recovery, throw)
    return record_roll(act, roll, throw, hero)


@service
def roll_sanity_loss(act: Act, entry: Entry, faces: Sequence[int] = (), audience: str = Audience.EVERYONE) -> Entry:
    test = unspent_roll(act, entry, "solar_sanity")
    if test.succeeded:
        raise Refused("The test was passed: no Sanity is lost.")
    throw = Throw.following(test.entry, faces, audience)
    roll = throw_notation(Roll(kind=SanityLoss.name, tested="Sanity loss"), test.detail["loss"], throw)
    return record_roll(act, roll, throw, test.entry.figure)
