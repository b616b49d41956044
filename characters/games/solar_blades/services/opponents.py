"""The two ways in which an opponent rolls."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NotRequired

from campaign.acts import Act, master_service
from campaign.feed.models import Entry
from campaign.models import Figure
from characters.combat.models import Attack, Opponent
from characters.combat.services.damage import WeaponFacts
from characters.combat.services.opponents import attack
from characters.effects.lookup import bearing_on, kept
from characters.effects.rules import Effect, changed_score, score_changes
from characters.figure_kinds import kind_of
from characters.games.solar_blades import rules
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.rules import d20
from characters.games.solar_blades.rules.effects import ATTACKS, SHIELD, bonus_change, die_with, tested_by
from characters.games.solar_blades.services.affecting import (
    AffectedFacts,
    note_effects,
    throw_d20s,
    throw_with_effects,
    unaffected,
)
from characters.games.solar_blades.services.attribute_tests import D20Test
from characters.gear.models import Item
from characters.ledger.writing import fresh
from rolls.dice_source import Throw
from rolls.models import Roll
from rolls.services.rolling import record_roll


class UnopposedFacts(AffectedFacts):
    hit_dice: int


class OpposedFacts(UnopposedFacts, WeaponFacts):
    attribute: NotRequired[rules.Attribute]
    """A target that is no character has none."""
    bonus: int
    blockable: NotRequired[bool]
    blocked: NotRequired[bool]
    """It is there once the shield has been tried."""


@dataclass(frozen=True)
class Defence:
    """Whom an opponent rolls against, and the score that it must beat."""

    figure: Figure
    level: int
    score: int
    label: str
    attribute: rules.Attribute | None = None
    """That which the score comes from, for the effects that are limited to one."""
    pilot: Figure | None = None
    """Whose Agility the score is, if not the figure's own."""
    limit: int | None = None


def has_shield(hero: Figure) -> bool:
    return Item.objects.filter(figure=hero.pk, held=1, quantity__gt=0, wielded=SHIELD).exists()


def defending_effects(targets: Sequence[Figure]) -> list[Effect]:
    """What may move the number that an opponent must beat. An opponent who is attacked has no such number."""
    defenders = [each for each in targets if not each.kind.is_foe]
    return score_changes(bearing_on(defenders, [], [each.label for each in rules.Attribute]))


def _facts(roll: Roll, *names: str) -> dict[str, Any]:
    return {name: roll.detail[name] for name in names if name in roll.detail}


def _opponent_of(roll: Roll) -> Opponent | None:
    return Opponent.objects.filter(pk=roll.entry.figure_id or 0).first()


class OpposedRoll(D20Test):
    name = "solar_opposed"
    facts: ClassVar[type] = OpposedFacts
    title = "Opponent against a character"
    template = "solar_blades/cards/opposed.html"
    actions_template = "solar_blades/cards/attack_actions.html"
    has_consequences = True
    has_difficulty = False
    switchable = False
    repeatable = True
    rule = staticmethod(d20.opposed_outcome)

    def modifier(self, roll: Roll) -> int:
        return roll.detail["bonus"]

    def judge(self, roll: Roll) -> None:
        super().judge(roll)
        roll.total = roll.face + self.modifier(roll)

    def sort(self, roll: Roll) -> str:
        """The `against` of the attack that it was made with, where the target is no character."""
        return ""

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        opponent = _opponent_of(roll)
        if "attribute" not in roll.detail:
            assert opponent
            again = Attack(opponent=opponent, name=roll.tested, damage=roll.detail["damage"], against=self.sort(roll))
            return attack(act, again, roll.target, unaffected(roll)[1], throw)
        hero = Hero.objects.get(pk=roll.target_id or 0)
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
    detail["attribute"] = attribute
    if "weapon" in detail and has_shield(hero):
        detail["blockable"] = True
    against = rules.Attribute(attribute)
    defence = Defence(hero, hero.level, hero.score_for_test(attribute), against.label, against)
    return roll_opposed(act, name, hit_dice, defence, mode, throw, opponent, detail)


def roll_opposed(
    act: Act,
    name: str,
    hit_dice: int,
    defence: Defence,
    mode: str,
    throw: Throw,
    opponent: Figure | None,
    detail: dict[str, Any],
    kind: str = OpposedRoll.name,
) -> Entry:
    target, score = defence.figure, defence.score
    if opponent and "weapon" in detail:
        kind_of(opponent).require_ready(opponent, name)
    bearing = bearing_on([opponent], [target], [ATTACKS] if "weapon" in detail else [])
    borne = bearing_on([target, defence.pilot], [], tested_by({"attribute": defence.attribute or ""}))
    guarding = [each for each in score_changes(borne) if each not in bearing]
    counted = kept(bearing, throw.left_out)
    bonus = rules.powerful_opponent(hit_dice, defence.level) + bonus_change(d20.unopposed_score(hit_dice), counted)
    roll = Roll(kind=kind, tested=name, label=f"against {target}'s {defence.label}", target=target)
    roll.detail = detail | {"hit_dice": hit_dice, "bonus": bonus}
    roll.score, roll.mode = changed_score(score, kept(guarding, throw.left_out)), die_with(mode, counted)
    if defence.limit is not None:
        score, roll.score = min(score, defence.limit), min(roll.score or 0, defence.limit)
    note_effects(roll, bearing + guarding, throw, score, mode, 0)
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
    roll = Roll(
        kind=UnopposedRoll.name,
        tested=name,
        label="on its own",
        score=d20.unopposed_score(hit_dice),
        difficulty=difficulty,
        mode=mode,
        detail={"hit_dice": hit_dice},
    )
    throw_with_effects(roll, throw, bearing_on([opponent], [], []))
    return record_roll(act, roll, throw, opponent)
