"""A hero's attacks, as the game master makes them from the table."""

from dataclasses import replace

from campaign.acts import Act
from campaign.feed.models import Entry
from characters.combat.models import Opponent
from characters.combat.weapons import Weapon
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.rules.effects import MOST_EXTRA_SHOTS, SHOOTING
from characters.games.solar_blades.rules.sheet import UNARMED, WEAPON_ATTRIBUTES
from characters.games.solar_blades.services import attribute_tests, trained
from characters.games.solar_blades.services.attribute_tests import Circumstances, damage_of
from characters.games.solar_blades.ships.services import gunnery
from characters.gear.models import Item
from characters.training.rules import BARE_HANDS
from characters.training.services.ready_weapons import ready_weapons
from rolls.dice_source import Throw

NO_WEAPON = "no weapon"


def _items(hero: Hero) -> dict[str, Item]:
    return {item.key: item for item in Item.objects.filter(figure=hero, held=1, wielded__in=WEAPON_ATTRIBUTES)}


def _rapid_if(shoots: bool, weapon: Weapon) -> Weapon:
    return replace(weapon, most_extra_shots=MOST_EXTRA_SHOTS) if shoots else weapon


def weapons(hero: Hero) -> list[Weapon]:
    gear = [
        _rapid_if(item.wielded == SHOOTING, Weapon(key, item.name, damage_of(hero, item.wielded, item.damage)))
        for key, item in _items(hero).items()
    ]
    learned = [_rapid_if(each.code != BARE_HANDS, each) for each in ready_weapons(hero)]
    unarmed = Weapon(NO_WEAPON, "Unarmed", damage_of(hero, "melee", UNARMED))
    return [*gear, *learned, unarmed, *gunnery.weapons(hero)]


def attack(act: Act, hero: Hero, code: str, target: Opponent, mode: str, throw: Throw, shots: int = 1) -> Entry:
    item, how = _items(hero).get(code), Circumstances(mode=mode, shots=shots)
    if item or code == NO_WEAPON:
        return attribute_tests.attack(act, hero, item, target, how, throw)
    if gun := gunnery.manned_by(hero).get(code):
        return gunnery.fire(act, gun, hero, replace(how, target=target), throw)
    return trained.attack(act, hero, code, target, how, throw)
