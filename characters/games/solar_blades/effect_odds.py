"""Brings conditions into the odds on a sheet's buttons."""

import json
from collections.abc import Callable
from typing import Any

from campaign.templatetags.starledger import percent
from characters.effects.lookup import effects_of
from characters.effects.rules import possible_scores
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.rules.d20 import chance
from characters.games.solar_blades.rules.effects import SHOOTING, terms_with, tested_by
from characters.games.solar_blades.rules.sheet import WEAPON_ATTRIBUTES
from characters.gear.models import Condition
from characters.training.rules import BARE_HANDS

# Any higher score has the same odds.
TOP_SCORE = 20


def with_effects(hero: Hero, shown: dict[str, Any], odds: Callable[[int], dict[str, str]]) -> dict[str, Any]:
    """Each table of odds also says what its button tests, so that the page can tell which effects bear on it."""
    own = [each for each in effects_of(hero.held[Condition]) if each.is_for_bearer]
    faced = [(foe, each) for foe, _ in shown["targets"] for each in foe.effects if each.is_for_rival([hero])]
    scores, on_buttons = {each["name"]: each["score"] for each in shown["attributes"]}, set()

    def affected(score: int, is_rapid: bool, **facts: str) -> dict[str, str]:
        tested = tested_by(facts)
        if not (own or faced or is_rapid):
            return odds(score)
        on_buttons.add(score)
        table = json.loads(odds(score)["table"]) | {"score": score, "tests": tested, "rapid": is_rapid}
        terms = terms_with(score, 0, "plain", [each for each in own if each.covers(tested)])
        return {"plain": percent(float(chance(*terms))), "table": json.dumps(table, separators=(",", ":"))}

    for each in shown["attributes"]:
        each["odds"] = affected(each["score"], False, attribute=each["name"])
    for each in shown["weapons"]:
        attribute = WEAPON_ATTRIBUTES[wielded := each["item"].wielded]
        each["odds"] = affected(scores[attribute], wielded == SHOOTING, attribute=attribute, wielded=wielded, weapon="")
    can_shoot = any(each["item"].wielded == SHOOTING for each in shown["weapons"])
    for code, rating in shown["training"]["ratings"].items() if shown["training"] else ():
        is_rapid = rating.can_attack and code != BARE_HANDS
        can_shoot |= is_rapid
        rating.odds = affected(rating.value, is_rapid, code=code, **{"weapon": ""} if rating.is_weapon else {})
    reached = possible_scores(on_buttons, [*own, *(each for _, each in faced)])
    others = {min(each, TOP_SCORE) for each in reached}
    return shown | {
        "own_effects": own,
        "faced_effects": faced,
        "odds_by_score": json.dumps({each: json.loads(odds(each)["table"]) for each in others}, separators=(",", ":")),
        "can_shoot": can_shoot,
    }
