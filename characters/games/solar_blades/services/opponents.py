"""The two ways in which an opponent rolls."""

from typing import Any, TypedDict

from campaign.acts import Act, master_service
from campaign.feed.models import Entry
from campaign.models import Figure
from characters.combat.models import Opponent
from characters.combat.services.damage import WeaponFacts
from characters.games.solar_blades import rules
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.rules import d20
from characters.games.solar_blades.services.attribute_tests import D20Test, throw_d20s
from characters.ledger.writing import fresh
from rolls.dice_source import Throw
from rolls.models import Roll
from rolls.services.rolling import record_roll


class UnopposedFacts(TypedDict):
    hit_dice: int


class OpposedFacts(UnopposedFacts, WeaponFacts):
    attribute: rules.Attribute
    bonus: int


def _facts(roll: Roll, *names: str) -> dict[str, Any]:
    return {name: roll.detail[name] for name in names if name in roll.detail}


def _opponent_of(roll: Roll) -> Opponent | None:
    return Opponent.objects.filter(pk=roll.entry.figure_id or 0).first()


class OpposedRoll(D20Test):
    name = "solar_opposed"
    facts = OpposedFacts
    title = "Opponent against a character"
    template = "solar_blades/cards/opposed.html"
    actions_template = "combat/cards/attack_actions.html"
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
            act, roll.tested, hit_dice, hero, roll.detail["attribute"], roll.mode, throw, opponent, **extra
        )


class UnopposedRoll(D20Test):
    name = "solar_unopposed"
    facts = UnopposedFacts
    title = "Opponent on its own"
    repeatable = True
    rule = staticmethod(d20.unopposed_outcome)

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        hit_dice, difficulty = roll.detail["hit_dice"], roll.difficulty or 0
        return roll_alone(act, roll.tested, hit_dice, difficulty, roll.mode, throw, _opponent_of(roll))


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
    detail |= {
        "attribute": attribute,
        "hit_dice": hit_dice,
        "bonus": rules.powerful_opponent(hit_dice, hero.level),
    }
    label = f"against {hero}'s {rules.Attribute(attribute).label}"
    score = hero.score_for_test(attribute)
    roll = Roll(kind=OpposedRoll.name, tested=name, label=label, score=score, mode=mode, target=hero, detail=detail)
    throw_d20s(throw, mode)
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
    throw_d20s(throw, mode)
    return record_roll(act, roll, throw, opponent)
