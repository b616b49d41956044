"""A companion rolls as an opponent does on its own, and its HD stand in for a Level."""

from collections.abc import Mapping
from typing import Any

from campaign.acts import Act
from campaign.feed.models import Entry
from campaign.templatetags.starledger import as_json, percent
from characters.combat.models import Attack, Opponent
from characters.companions.models import Companion, CompanionAttack
from characters.companions.rulings import CompanionRulings, Terms
from characters.companions.services import rolling
from characters.effects.lookup import bearing_on
from characters.games.solar_blades.effect_odds import own_and_faced
from characters.games.solar_blades.odds import chance_table, tables_by_score
from characters.games.solar_blades.rules import d20
from characters.games.solar_blades.rules.effects import ATTACKS, terms_with, tested_by
from characters.games.solar_blades.services import opponents
from characters.games.solar_blades.services.affecting import throw_with_effects
from characters.games.solar_blades.services.attribute_tests import Circumstances, D20Test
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


def _roll(act: Act, companion: Companion, roll: Roll, terms: Terms, throw: Throw, powerful: int = 0) -> Entry:
    roll.score, roll.difficulty, roll.mode = (
        d20.unopposed_score(companion.rank),
        terms.difficulty + powerful,
        terms.mode,
    )
    throw_with_effects(roll, throw, bearing_on([companion], [roll.target], tested_by(roll.detail)))
    return record_roll(act, roll, throw, companion)


class SolarCompanions(CompanionRulings):
    roller = "solar_blades/companion.html"

    def odds(self, companion: Companion, shown: Mapping[str, Any]) -> dict[str, Any]:
        score, foes = d20.unopposed_score(companion.rank), [foe for foe, _ in shown["targets"]]
        own, faced = own_and_faced(companion.held[Condition], foes, companion)
        judge = d20.unopposed_outcome

        def button(*tested: str) -> dict[str, str]:
            terms = terms_with(score, 0, Mode.PLAIN, [each for each in own if each.covers(tested)])
            table = chance_table(score, judge) | {"score": score, "tests": tested}
            return {"plain": percent(float(d20.chance(*terms, judge))), "table": as_json(table)}

        return {
            "score": score,
            "test": button(),
            "attack": button(ATTACKS),
            "targets": [(foe, d20.powerful_opponent(foe.rank, companion.rank)) for foe in foes],
            "own_effects": own,
            "faced_effects": faced,
            "by_score": tables_by_score([score], [*own, *(each for _, each in faced)], judge),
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
