"""A companion's Battle Ability stands in for every rating."""

from collections.abc import Mapping
from typing import Any

from campaign.acts import Act
from campaign.feed.models import Entry
from characters.combat.models import Attack, Opponent
from characters.companions.models import Companion, CompanionAttack
from characters.companions.rulings import CompanionRulings, Terms
from characters.companions.services import rolling
from characters.games.lightraiders import pages, rules
from characters.games.lightraiders.effect_odds import EffectOdds
from characters.games.lightraiders.rules.effects import in_attack, in_check, in_defence
from characters.games.lightraiders.services import checks, combat
from characters.games.lightraiders.services.affecting import unaffected
from rolls.dice_source import Throw
from rolls.models import Roll

RATING = combat.BATTLE_ABILITY


class CompanionContest(combat.Contest):
    name = "lr_companion_attack"
    title = "Companion's attack"
    actions_template = "combat/cards/attack_actions.html"
    verdicts = combat.WeaponAttack.verdicts
    repeatable = True
    wins = staticmethod(rules.attack_hits)
    chance = staticmethod(rules.attack_chance)

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        return rolling.repeat(act, roll, Terms(unaffected(roll)), throw)


class RaiderCompanions(CompanionRulings):
    roller = "lightraiders/companion.html"

    def odds(self, companion: Companion, shown: Mapping[str, Any]) -> dict[str, Any]:
        rank, grid = companion.rank, shown["grid"]
        effects = EffectOdds(companion, [foe for foe, _ in shown["targets"]], grid)
        in_battle = effects.for_battle(in_defence(RATING))
        return {
            "score": rank,
            "test": effects.button(pages.odds(grid, rank), "check", rank, in_check(RATING)),
            "attack": effects.button(pages.battle_odds(rules.attack_chance, rank), "attack", rank, in_attack(RATING)),
            "targets": shown["targets"],
            "effects": effects,
            "chips": [*effects.for_checks(), *(chip for chip in in_battle if chip.foe)],
        }

    def test(self, act: Act, companion: Companion, terms: Terms, throw: Throw) -> Entry:
        level, detail = checks.Level(terms.difficulty), {"code": checks.NO_CODE}
        return checks.roll_check(act, companion, RATING, companion.rank, level, throw, detail)

    def attack(
        self, act: Act, companion: Companion, attack: CompanionAttack, foe: Opponent | None, terms: Terms, throw: Throw
    ) -> Entry:
        detail = {"weapon": attack.name, "damage": attack.damage, "rating": RATING}
        facing = combat.facing(foe, terms.difficulty, "at")
        roll = Roll(kind=CompanionContest.name, tested=attack.name, score=companion.rank, detail=detail, **facing)
        return combat.contest(act, roll, throw, companion, RATING)

    def attacked(self, act: Act, attack: Attack, companion: Companion, mode: str, throw: Throw) -> Entry:
        return combat.attack_on(act, attack, companion, RATING, RATING, companion.rank, throw)
