"""A companion rolls as an opponent does on its own, and its HD stand in for a Level."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from campaign.acts import Act
from campaign.feed.models import Entry
from campaign.templatetags.starledger import percent, whole_percent
from characters.combat.models import Attack, Opponent
from characters.companions.models import Companion, CompanionAttack
from characters.companions.rulings import CompanionRulings, Terms
from characters.companions.services import rolling
from characters.effects.lookup import bearing_on, effects_of, kept
from characters.effects.rules import possible_scores
from characters.games.solar_blades.effect_odds import TOP_SCORE
from characters.games.solar_blades.rules import d20
from characters.games.solar_blades.rules.effects import ATTACKS, terms_with, tested_by
from characters.games.solar_blades.services import opponents
from characters.games.solar_blades.services.attribute_tests import Circumstances, D20Test, note_effects, throw_d20s
from characters.gear.models import Condition
from rolls.dice_source import Throw
from rolls.models import Mode, Roll
from rolls.services.rolling import record_roll


class CompanionTest(D20Test):
    name = "solar_companion"
    title = "Companion's test or attack"
    actions_template = "combat/cards/attack_actions.html"
    repeatable = True
    rule = staticmethod(d20.unopposed_outcome)

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        how = Circumstances.of(roll)
        return rolling.repeat(act, roll, Terms(how.difficulty, how.mode), throw)


def _chance(score: int, difficulty: int, mode: str) -> float:
    return float(d20.chance(score, difficulty, mode, d20.unopposed_outcome))


@lru_cache(maxsize=32)
def _table(score: int) -> dict[str, list[int]]:
    """By die and Difficulty, up to where nothing passes."""
    return {mode: [whole_percent(_chance(score, each, mode)) for each in range(score)] for mode in Mode.values}


def _as_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def _roll(act: Act, companion: Companion, roll: Roll, terms: Terms, throw: Throw, powerful: int = 0) -> Entry:
    score, unaided = d20.unopposed_score(companion.rank), terms.difficulty + powerful
    bearing = bearing_on([companion], [roll.target], tested_by(roll.detail))
    roll.score, difficulty, roll.mode = terms_with(score, unaided, terms.mode, kept(bearing, throw.left_out))
    roll.difficulty = difficulty
    note_effects(roll, bearing, throw, score, terms.mode, difficulty - unaided)
    throw_d20s(throw, roll.mode)
    return record_roll(act, roll, throw, companion)


class SolarCompanions(CompanionRulings):
    roller = "solar_blades/companion.html"

    def odds(self, companion: Companion, shown: Mapping[str, Any]) -> dict[str, Any]:
        score, foes = d20.unopposed_score(companion.rank), [foe for foe, _ in shown["targets"]]
        own = [each for each in effects_of(companion.held[Condition]) if each.is_for_bearer]
        faced = [(foe, each) for foe in foes for each in foe.effects if each.is_for_rival([companion])]
        reached = {min(each, TOP_SCORE) for each in possible_scores([score], [*own, *(each for _, each in faced)])}

        def button(*tested: str) -> dict[str, str]:
            terms = terms_with(score, 0, Mode.PLAIN, [each for each in own if each.covers(tested)])
            table = {**_table(min(score, TOP_SCORE)), "score": score, "tests": tested}
            return {"plain": percent(_chance(*terms)), "table": _as_json(table)}

        return {
            "score": score,
            "test": button(),
            "attack": button(ATTACKS),
            "targets": [(foe, d20.powerful_opponent(foe.rank, companion.rank)) for foe in foes],
            "own_effects": own,
            "faced_effects": faced,
            "by_score": _as_json({each: _table(each) for each in reached}),
        }

    def test(self, act: Act, companion: Companion, terms: Terms, throw: Throw) -> Entry:
        return _roll(act, companion, Roll(kind=CompanionTest.name, tested="Test"), terms, throw)

    def attack(
        self, act: Act, companion: Companion, attack: CompanionAttack, foe: Opponent | None, terms: Terms, throw: Throw
    ) -> Entry:
        roll = Roll(kind=CompanionTest.name, tested="Attack", target=foe)
        roll.label = f"{attack} at {foe}" if foe else attack.name
        roll.detail = {"weapon": attack.name, "damage": attack.damage}
        powerful = d20.powerful_opponent(foe.rank, companion.rank) if foe else 0
        if foe:
            roll.detail["why"] = {"base": terms.difficulty, "hit_dice": foe.rank, "powerful": powerful}
        return _roll(act, companion, roll, terms, throw, powerful)

    def attacked(self, act: Act, attack: Attack, companion: Companion, mode: str, throw: Throw) -> Entry:
        defence = opponents.Defence(companion, companion.rank, d20.unopposed_score(companion.rank), "10 + HD")
        foe, facts = attack.opponent, {"weapon": attack.name, "damage": attack.damage}
        return opponents.roll_opposed(act, attack.name, foe.rank, defence, mode, throw, foe, facts)
