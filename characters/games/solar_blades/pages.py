"""What the Solar Blades pages show beyond the sheet's own columns."""

from typing import Any

from django.urls import reverse

from campaign.seats.models import Seat
from characters.games.solar_blades import rules
from characters.games.solar_blades.chart import attributes_by_level
from characters.games.solar_blades.effect_odds import add_effects
from characters.games.solar_blades.models import Hero, Power, Talent
from characters.games.solar_blades.odds import odds
from characters.games.solar_blades.rules import sheet as sheet_rules
from characters.games.solar_blades.services.attribute_tests import damage_of
from characters.gear.models import Item
from characters.table import panels
from characters.training import pages as training

# More boxes than this make a worse progress bar than the words do.
MOST_PIPS = 12


def address(seat: Seat, name: str) -> str:
    return reverse(f"solar_blades:{name}", args=[seat.campaign.key])


def load_of(items: list[Item]) -> int:
    return sum(item.load * item.quantity for item in items)


def _pips(hero: Hero) -> list[bool]:
    return [n < hero.progress for n in range(hero.needed)] if hero.needed <= MOST_PIPS else []


def sheet(seat: Seat, hero: Hero) -> dict[str, Any]:
    items = hero.held[Item]
    armour = hero.armour_among(items)
    scores = hero.scores | {"agility": sheet_rules.agility_in_armour(hero.agility, armour)}
    hindrances = []
    if load_of(items) > hero.physique:
        hindrances.append("overloaded")
    if armour >= sheet_rules.HEAVY:
        hindrances.append("heavy armour")
    unarmed = Item(key="", name="Unarmed", wielded="melee", damage=sheet_rules.UNARMED)
    targets = panels.targets_for(seat) if hero.has_targets else []
    shown = {
        "attributes": [
            {"name": name, "label": name.capitalize(), "score": score, "capped": score != getattr(hero, name)}
            for name, score in scores.items()
        ],
        "weapons": [
            {"item": item, "damage": damage_of(hero, item.wielded, item.damage)}
            for item in (*items, unarmed)
            if item.wielded in sheet_rules.WEAPON_ATTRIBUTES
        ],
        "targets": [(each, rules.powerful_opponent(each.rank, hero.level)) for each in targets],
        "hindrances": " and ".join(hindrances),
        "armour": armour,
        "pips": _pips(hero),
        "recovery": hero.archetype_rule.recovery if hero.archetype_rule else "?",
        "luck_chance": float(sheet_rules.d6_chance(hero.luck)),
        "abilities": [
            (each, max(0, each.uses - getattr(hero, f"{each.code}_used", 0))) for each in hero.special_abilities()
        ],
        "talents": [
            (each, each.uses_at(hero.level), max(0, each.uses_at(hero.level) - each.spent))
            for each in hero.held[Talent]
        ],
        "powers": hero.held[Power],
        "training": training.sheet(seat, hero, odds),
    }
    return add_effects(hero, shown)


def gear(seat: Seat, hero: Hero) -> dict[str, Any]:
    return {"load": load_of(hero.held[Item])}


def progress(seat: Seat, hero: Hero) -> dict[str, Any]:
    return {"chart": attributes_by_level(hero), "pips": _pips(hero)}


def level_up(hero: Hero) -> dict[str, Any]:
    archetype = hero.require_archetype()
    primes = archetype.primes

    def choice(attribute: rules.Attribute) -> dict[str, Any]:
        score = getattr(hero, attribute)
        another = next(each for each in rules.Attribute if each != attribute)
        return {
            "attribute": attribute,
            "score": score,
            "is_prime": attribute in primes,
            "if_chosen": float(rules.chance_to_rise(attribute, score, hero.archetype, attribute, hero.house)),
            "otherwise": float(rules.chance_to_rise(attribute, score, hero.archetype, another, hero.house)),
        }

    return {
        "choices": [choice(each) for each in rules.Attribute],
        "primes": primes,
        "gain": archetype.vitality,
        "improved": archetype.gains_at(hero.level + 1),
    }


def archetype_cards(house: rules.HouseRules) -> list[dict[str, Any]]:
    return [
        {
            "archetype": code,
            "name": each.name,
            "primes": each.primes_text,
            "abilities": ", ".join(ability.name for ability in each.abilities),
        }
        for code, each in house.archetypes.items()
    ]


def explain_progress(hero: Hero) -> list[str]:
    """Where the two numbers of "2 of 5 to Level 5" come from."""
    used, following = hero.paid, hero.level + 1
    if not used:
        return [f"Level {following} takes {hero.needed} adventures, by the table on the Rules page."]
    steps = " + ".join(str(rules.adventures_to_reach(level, hero.house)) for level in range(2, following))
    took = f"Level {hero.level} took {used}"
    if used != rules.adventures_in_all(hero.level, hero.house):
        took += " (by the table as it was then)"
    elif 2 < hero.level <= 10:
        took += f" ({steps})"
    if hero.progress >= 0:
        so_far = f"{took} of the {hero.adventures} survived, which leaves {hero.progress}."
    else:
        so_far = f"{took}, and {hero} has survived only {hero.adventures} now, so owes {-hero.progress}."
    return [so_far, f"Level {following} takes {hero.needed} more, by the table on the Rules page."]
