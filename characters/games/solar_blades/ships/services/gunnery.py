"""Firing a ship's weapons."""

from typing import Any, ClassVar

from campaign.acts import Act, service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.models import Figure
from characters.combat.weapons import Weapon
from characters.games.solar_blades.rules.effects import MOST_EXTRA_SHOTS, SHOOTING
from characters.games.solar_blades.services.attribute_tests import AttackTest, Circumstances, throws_of
from characters.games.solar_blades.ships.models import Post, ShipWeapon, Sort, Station
from characters.games.solar_blades.ships.services.stations import CrewMember, StationFacts, StationTest, aimed
from characters.gear.models import HoldingRoll
from characters.gear.services import still_held
from characters.ledger import writing
from characters.ledger.operations import AddAll
from rolls.dice_source import Throw
from rolls.models import Roll


class GunneryFacts(StationFacts, total=False):
    scale: int
    electromagnetic: bool


class Gunnery(StationTest):
    name = "solar_gunnery"
    title = "Gunnery"
    facts: ClassVar[type] = GunneryFacts
    actions_template = AttackTest.actions_template
    has_consequences = True
    repeatable = True

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        assert roll.entry.figure
        how = Circumstances.of(roll)
        again = Circumstances(how.difficulty, how.mode, target=how.target, shots=how.shots)
        return _shoot(act, ShipWeapon(pk=roll.subject.holding_id), roll.entry.figure, again, throw)


@service
def fire(act: Act, weapon: ShipWeapon, gunner: Figure, how: Circumstances, throw: Throw) -> Entry:
    """With several shots, a roll for each, of which it returns the last."""
    return [_shoot(act, weapon, gunner, how, each) for each in throws_of(throw, how.shots)][-1]


def _shoot(act: Act, weapon: ShipWeapon, gunner: Figure, how: Circumstances, throw: Throw) -> Entry:
    weapon = still_held(act, weapon)
    hand = CrewMember.at(act, weapon.figure, gunner, Post.GUNNER)
    if how.shots > 1 and not weapon.is_rapid:
        raise Refused("A torpedo is fired by itself. Set Extra shots back to 0.")
    if weapon.is_spent:
        raise Refused(f"{weapon} has been used. Edit it to load more.")
    facts: dict[str, Any] = {"weapon": weapon.name, "damage": weapon.dice, "wielded": SHOOTING}
    facts |= {"scale": hand.ship.scale, "electromagnetic": weapon.sort == Sort.ELECTROMAGNETIC}
    entry = hand.roll(act, Gunnery.name, "Gunnery", aimed(how, weapon.name), throw, **facts)
    HoldingRoll.objects.create(roll=entry.roll, holding=weapon)
    needs = [writing.expect(weapon, "held", 1, f"{weapon} is gone.")]
    if weapon.sort == Sort.TORPEDO:
        # On the roll's own entry, so that voiding the shot gives the torpedo back.
        needs.append(writing.ask(weapon, AddAll(), "left", -1))
        act.refresh_pages(figure=hand.ship)
    return writing.attach(act, entry, writing.apply(act, needs))


def manned_by(gunner: Figure) -> dict[str, ShipWeapon]:
    ships = Station.objects.manned().filter(hero=gunner.pk, post=Post.GUNNER, ship__serving=1).values("ship")
    return {each.key: each for each in ShipWeapon.objects.filter(figure__in=ships, held=1).select_related("figure")}


def weapons(gunner: Figure) -> list[Weapon]:
    """For the game master, who attacks as the character from the table."""
    return [
        Weapon(key, f"{each.figure}'s {each}", each.dice, most_extra_shots=MOST_EXTRA_SHOTS if each.is_rapid else 0)
        for key, each in manned_by(gunner).items()
        if not each.is_spent
    ]
