"""Brings conditions into the odds on a sheet's buttons."""

from collections.abc import Iterable
from typing import Any

from campaign.models import Figure
from campaign.templatetags.starledger import as_json, percent
from characters.effects.lookup import effects_of
from characters.effects.rules import Effect
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.odds import chance_table, odds, tables_by_score
from characters.games.solar_blades.rules.d20 import chance
from characters.games.solar_blades.rules.effects import SHOOTING, terms_with, tested_by
from characters.games.solar_blades.rules.sheet import WEAPON_ATTRIBUTES
from characters.gear.models import Condition
from characters.training.rules import BARE_HANDS


def own_and_faced(
    conditions: Iterable[Condition], foes: Iterable[Any], roller: Figure
) -> tuple[list[Effect], list[tuple[Any, Effect]]]:
    """The effects on a roller's own rolls, and each foe's on rolls against it."""
    own = [each for each in effects_of(conditions) if each.is_for_bearer]
    return own, [(foe, each) for foe in foes for each in foe.effects if each.is_for_rival([roller])]


def add_effects(hero: Hero, shown: dict[str, Any]) -> dict[str, Any]:
    """Gives each button in `shown` its odds. Their tables say what is tested, so the page knows which effects count."""
    own, faced = own_and_faced(hero.held[Condition], (foe for foe, _ in shown["targets"]), hero)
    scores, on_buttons = {each["name"]: each["score"] for each in shown["attributes"]}, set()

    def affected(score: int, is_rapid: bool, **facts: str) -> dict[str, str]:
        if not (own or faced or is_rapid):
            return odds(score)
        on_buttons.add(score)
        tested = tested_by(facts)
        table = chance_table(score) | {"score": score, "tests": tested, "rapid": is_rapid}
        terms = terms_with(score, 0, "plain", [each for each in own if each.covers(tested)])
        return {"plain": percent(float(chance(*terms))), "table": as_json(table)}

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
    return shown | {
        "own_effects": own,
        "faced_effects": faced,
        "odds_by_score": tables_by_score(on_buttons, [*own, *(each for _, each in faced)]),
        "can_shoot": can_shoot,
    }
