"""The two ways in which an opponent rolls."""

from typing import Any, NotRequired

from campaign.acts import Act, master_service
from campaign.feed.models import Entry
from campaign.models import Figure
from characters.combat.models import Opponent
from characters.combat.services.damage import WeaponFacts
from characters.effects.lookup import bearing_on, kept
from characters.effects.rules import changed_score, score_changes
from characters.games.solar_blades import rules
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.rules import d20
from characters.games.solar_blades.rules.effects import ATTACKS, SHIELD, bonus_change, die_with, terms_with
from characters.games.solar_blades.services.attribute_tests import (
    AffectedFacts,
    D20Test,
    note_effects,
    throw_d20s,
    unaffected,
)
from characters.gear.models import Item
from characters.ledger.writing import fresh
from rolls.dice_source import Throw
from rolls.models import Roll
from rolls.services.rolling import record_roll


class UnopposedFacts(AffectedFacts):
    hit_dice: int


class OpposedFacts(UnopposedFacts, WeaponFacts):
    attribute: rules.Attribute
    bonus: int
    blockable: NotRequired[bool]
    blocked: NotRequired[bool]
    """It is there once the shield has been tried."""


def has_shield(hero: Figure) -> bool:
    return Item.objects.filter(figure=hero.pk, held=1, quantity__gt=0, wielded=SHIELD).exists()


def _facts(roll: Roll, *names: str) -> dict[str, Any]:
    return {name: roll.detail[name] for name in names if name in roll.detail}


def _opponent_of(roll: Roll) -> Opponent | None:
    return Opponent.objects.filter(pk=roll.entry.figure_id or 0).first()


class OpposedRoll(D20Test):
    name = "solar_opposed"
    facts = OpposedFacts
    title = "Opponent against a character"
    template = "solar_blades/cards/opposed.html"
    actions_template = "solar_blades/cards/attack_actions.html"
    has_difficulty = False
    switchable = False
    repeatable = True
    rule = staticmethod(d20.opposed_outcome)

    def modifier(self, roll: Roll) -> int:
        return roll.detail["bonus"]

    def judge(self, roll: Roll) -> None:
        super().judge(roll)
        roll.total = roll.face + self.modifier(roll)

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        hero, opponent = Hero.objects.get(pk=roll.target_id or 0), _opponent_of(roll)
        hit_dice = opponent.rank if opponent else roll.detail["hit_dice"]
        extra = _facts(roll, "weapon", "damage")
        return roll_against(
            act, roll.tested, hit_dice, hero, roll.detail["attribute"], unaffected(roll)[1], throw, opponent, **extra
        )


class UnopposedRoll(D20Test):
    name = "solar_unopposed"
    facts = UnopposedFacts
    title = "Opponent on its own"
    repeatable = True
    rule = staticmethod(d20.unopposed_outcome)

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        hit_dice, (difficulty, mode) = roll.detail["hit_dice"], unaffected(roll)
        return roll_alone(act, roll.tested, hit_dice, difficulty, mode, throw, _opponent_of(roll))


@master_service
def roll_against(
    act: Act,
    name: str,
    hit_dice: int,
    hero: Hero,
    attribute: str,
    mode: str,
    throw: Throw,
    opponent: Figure | None = None,
    **detail: Any,
) -> Entry:
    hero = fresh(act, hero)
    label, is_attack = rules.Attribute(attribute).label, "weapon" in detail
    bearing = bearing_on([opponent], [hero], [ATTACKS] if is_attack else [])
    defence = [each for each in score_changes(bearing_on([hero], [], [label])) if each not in bearing]
    counted = kept(bearing, throw.left_out)
    change = bonus_change(d20.unopposed_score(hit_dice), counted)
    detail |= {
        "attribute": attribute,
        "hit_dice": hit_dice,
        "bonus": rules.powerful_opponent(hit_dice, hero.level) + change,
    }
    if is_attack and has_shield(hero):
        detail["blockable"] = True
    score = hero.score_for_test(attribute)
    roll = Roll(kind=OpposedRoll.name, tested=name, label=f"against {hero}'s {label}", target=hero, detail=detail)
    roll.score, roll.mode = changed_score(score, kept(defence, throw.left_out)), die_with(mode, counted)
    note_effects(roll, bearing + defence, throw, score, mode, 0)
    throw_d20s(throw, roll.mode)
    return record_roll(act, roll, throw, opponent)


@master_service
def roll_alone(
    act: Act,
    name: str,
    hit_dice: int,
    difficulty: int,
    mode: str,
    throw: Throw,
    opponent: Figure | None = None,
) -> Entry:
    roll = Roll(kind=UnopposedRoll.name, tested=name, label="on its own", detail={"hit_dice": hit_dice})
    score, bearing = d20.unopposed_score(hit_dice), bearing_on([opponent], [], [])
    roll.score, changed, roll.mode = terms_with(score, difficulty, mode, kept(bearing, throw.left_out))
    roll.difficulty = changed
    note_effects(roll, bearing, throw, score, mode, changed - difficulty)
    throw_d20s(throw, roll.mode)
    return record_roll(act, roll, throw, opponent)
