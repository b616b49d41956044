"""Tests and attacks with a rating from Ability XP: an Attribute Test with that rating as its score."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.acts import Act, master_service, service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.models import Figure
from characters.combat.models import Opponent
from characters.combat.services.opponents import require_standing
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.services.attribute_tests import (
    NO_REPAIRS,
    ONLY_SHOOTING,
    Circumstances,
    D20Facts,
    D20Test,
    make_test,
    throws_of,
)
from characters.ledger.writing import fresh
from characters.training.ratings import AbilityList, Rating
from characters.training.rules import BARE_HANDS
from characters.training.services import weapons, xp
from rolls.dice_source import Throw
from rolls.models import Roll
from rolls.requests import services as requests
from rolls.requests.models import Request


class RatingFacts(D20Facts, xp.RollFacts):
    pass


class AbilityTest(D20Test):
    facts = request_facts = RatingFacts
    name = "solar_ability"
    title = "Ability test"
    repeatable = True

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        xp.settle_roll(act, roll, correction, is_attack=False)

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        hero = Hero.objects.get(pk=roll.entry.figure_id or 0)
        return test_ability(act, hero, roll.detail["code"], Circumstances.of(roll), throw)

    def answer(self, act: Act, request: Request, figure: Figure, throw: Throw) -> Entry:
        hero = Hero.objects.get(pk=figure.pk)
        return test_ability(act, hero, request.detail["code"], Circumstances.of(request), throw)

    def score_of_answer(self, request: Request, hero: Hero) -> int | None:
        rating = AbilityList(request.entry.campaign).ratings(hero).get(request.detail["code"])
        return rating.value if rating else None

    def prospects(self, request: Request, figures: Sequence[Figure]) -> list[tuple[int | None, float | None]]:
        how, abilities = Circumstances.of(request), AbilityList(request.entry.campaign)
        heroes = Hero.objects.in_bulk([each.pk for each in figures])
        found: list[tuple[int | None, float | None]] = []
        for hero in (heroes[each.pk] for each in figures):
            rating, difficulty = abilities.ratings(hero).get(request.detail["code"]), how.difficulty_for(hero)
            found.append((difficulty, self.chance_of_answer(request, hero, rating.value) if rating else None))
        return found


class WeaponTest(D20Test):
    facts = RatingFacts
    name = "solar_weapon"
    title = "Attack with a trained weapon"
    actions_template = "solar_blades/cards/attack_actions.html"
    has_consequences = True
    repeatable = True

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        super().settle(act, roll, correction)
        xp.settle_roll(act, roll, correction, is_attack=True)

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        hero = Hero.objects.get(pk=roll.entry.figure_id or 0)
        if roll.target:
            require_standing(roll.target)
        return _strike(act, hero, roll.detail["code"], Circumstances.of(roll), throw)


@service
def test_ability(act: Act, hero: Hero, code: str, how: Circumstances, throw: Throw) -> Entry:
    hero = fresh(act, hero)
    rating = AbilityList(act.campaign).rating(hero, code)
    return _test(act, hero, rating, how, throw, AbilityTest.name)


def _test(act: Act, hero: Hero, rating: Rating, how: Circumstances, throw: Throw, kind: str, **facts: str) -> Entry:
    if how.repair and not hero.halves_repairs:
        raise Refused(NO_REPAIRS)
    return make_test(act, hero, rating.name, rating.value, how, throw, kind=kind, **xp.roll_facts(rating), **facts)


@service
def attack(act: Act, hero: Hero, code: str, target: Opponent | None, how: Circumstances, throw: Throw) -> Entry:
    """The list does not say which weapons shoot, so any but bare hands may take extra shots."""
    if how.shots > 1 and code == BARE_HANDS:
        raise Refused(ONLY_SHOOTING)
    if target:
        target = require_standing(target)
        how = replace(how, hit_dice=target.rank, target=target).labelled(f"at {target}")
    for each in throws_of(throw, how.shots):
        entry = _strike(act, fresh(act, hero), code, how, each)
    return entry


def _strike(act: Act, hero: Hero, code: str, how: Circumstances, throw: Throw) -> Entry:
    weapon = weapons.at_hand(act, hero, code)
    entry = _test(act, hero, weapon, how, throw, WeaponTest.name, weapon=weapon.name, damage=weapon.damage)
    return weapons.wielded(act, hero, weapon, entry)


@master_service
def ask(act: Act, figures: Sequence[Figure], code: str, how: Circumstances, audience: str) -> Entry:
    ability = AbilityList(act.campaign).definitions.get(code)
    if ability is None:
        raise Refused("Pick an ability from the list.")
    request = Request(
        kind=AbilityTest.name,
        tested=ability.name,
        label=how.label,
        difficulty=how.difficulty,
        difficulty_hidden=how.hidden,
        mode=how.mode,
        target=how.target,
        audience=audience,
        detail={"code": code} | ({"why": {"hit_dice": how.hit_dice}} if how.hit_dice else {}),
    )
    return requests.ask(act, request, figures)
