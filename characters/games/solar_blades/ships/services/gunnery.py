"""Firing a ship's weapons."""

from typing import Any, ClassVar

from campaign.acts import Act, service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.models import Figure
from characters.combat.weapons import Weapon
from characters.games.solar_blades.rules.effects import SHOOTING
from characters.games.solar_blades.services.attribute_tests import AttackTest, Circumstances
from characters.games.solar_blades.ships.models import Post, ShipWeapon, Sort, Station
from characters.games.solar_blades.ships.services.stations import Hand, StationFacts, StationTest, aimed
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
    repeatable = True

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        assert roll.entry.figure
        how = Circumstances.of(roll)
        weapon = ShipWeapon(pk=roll.subject.holding_id)
        return fire(act, weapon, roll.entry.figure, Circumstances(how.difficulty, how.mode, target=how.target), throw)


@service
def fire(act: Act, weapon: ShipWeapon, gunner: Figure, how: Circumstances, throw: Throw) -> Entry:
    weapon = still_held(act, weapon)
    hand = Hand.at(act, weapon.figure, gunner, Post.GUNNER)
    if weapon.is_spent:
        raise Refused(f"{weapon} has been used. Edit it to load more.")
    facts: dict[str, Any] = {"weapon": weapon.name, "damage": weapon.dice, "wielded": SHOOTING}
    facts |= {"scale": hand.ship.scale, "electromagnetic": weapon.sort == Sort.ELECTROMAGNETIC}
    if hand.ship.targeting:
        facts["explained"] = [f"Targeting {hand.ship.targeting} is not counted"]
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
    guns = manned_by(gunner).items()
    return [Weapon(key, f"{each.figure}'s {each}", each.dice) for key, each in guns if not each.is_spent]
