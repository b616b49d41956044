"""Brings conditions into the odds on a roller's buttons. `static/js/games/lightraiders.js` reads what this writes."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from campaign.templatetags.starledger import as_json, percent, whole_percent
from characters.effects.lookup import effects_of
from characters.effects.rules import Effect, possible_scores
from characters.games.lightraiders import rules
from characters.games.lightraiders.grid import SuccessGrid
from characters.games.lightraiders.rules.effects import RESISTING, WEAPONS, changed_terms
from characters.gear.models import Condition

FIRST_DL = 1
# Stands for an enemy who is not on the table.
ANOTHER = "none"
# A rating that leads or trails by more has the same odds, in battle and on the house grid.
WIDEST_LEAD = 10


@cache
def _by_lead() -> dict[str, list[int]]:
    """From a rating that trails by the most to one that leads by the most."""
    chances = {
        "attack": rules.attack_chance,
        "defence": rules.defence_chance,
        "house": lambda rating, dl: rules.house_target(rating, dl).chance,
    }
    leads = range(-WIDEST_LEAD, WIDEST_LEAD + 1)
    return {name: [whole_percent(float(chance(lead, 0))) for lead in leads] for name, chance in chances.items()}


@dataclass(frozen=True)
class Chip:
    effect: Effect
    foe: Any
    """Its bearer, if that is an enemy."""
    against: Sequence[str]
    """The keys of the enemies in whose contests it changes an attack on its bearer."""

    @property
    def is_shown(self) -> bool:
        """One for a sin enchantment is shown on that request's prompt."""
        return not (self.effect.tests and all(each.startswith(RESISTING) for each in self.effect.tests))


class EffectOdds:
    """For a character or a companion whose holdings have been read, among `foes` who have their `effects`."""

    def __init__(self, who: Any, foes: Sequence[Any], grid: SuccessGrid) -> None:
        self.grid, borne = grid, effects_of(who.held[Condition])
        self.own = [each for each in borne if each.is_for_bearer]
        self.checked: set[int] = set()
        attackers: dict[str, list[Any]] = {foe.key: [foe] for foe in foes} | {ANOTHER: []}
        self.chips = [
            Chip(each, None, [key for key, foe in attackers.items() if each.is_for_rival(foe)]) for each in borne
        ]
        for foe in foes:
            self.chips += [Chip(each, foe, [foe.key] if each.is_for_rival([who]) else []) for each in foe.effects]

    def button(self, odds: dict[str, str], roll: str, score: int, tested: list[str]) -> dict[str, str]:
        """Its table also says what it rolls, so that the page can tell which effects bear on it."""
        if not (self.own if roll == "check" else self.chips):
            return odds
        table = as_json(json.loads(odds["table"]) | {"roll": roll, "score": score, "tests": tested})
        if roll != "check":
            return odds | {"table": table}
        self.checked.add(score)
        terms = changed_terms(score, FIRST_DL, [each for each in self.own if each.covers(tested)])
        return {"plain": percent(self.grid.chance(*terms)), "table": table}

    def for_checks(self) -> list[Chip]:
        return [chip for chip in self.chips if chip.foe is None and chip.effect.is_for_bearer]

    def for_battle(self, tested: Collection[str]) -> list[Chip]:
        usable = (chip for chip in self.chips if chip.effect.is_for_bearer or chip.against)
        return [chip for chip in usable if chip.effect.covers([*tested, WEAPONS])]

    @property
    def battle_chances(self) -> str:
        return as_json(_by_lead())

    @property
    def chances(self) -> str:
        """With the cells of the book's grid that the viewer knows."""
        if self.grid.is_house:
            return self.battle_chances
        cells = {
            rating: {dl: whole_percent(chance) for dl in row if (chance := self.grid.chance(rating, dl)) is not None}
            for rating, row in self._rows_in_reach().items()
        }
        return as_json(_by_lead() | {"cells": cells})

    def _rows_in_reach(self) -> dict[int, dict[int, int]]:
        reached = possible_scores(self.checked, self.own)
        return {rating: row for rating, row in self.grid.rows.items() if rating in reached}
