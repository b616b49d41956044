"""What comes off damage to a ship."""

from dataclasses import dataclass
from typing import Any

from characters.figure_kinds import Reduction
from characters.games.solar_blades.rules import vehicles
from characters.games.solar_blades.ships.effects import scale_of
from characters.ledger.book import Book
from characters.ledger.models import Change
from characters.ledger.operations import Operation
from rolls.models import Roll


@dataclass(frozen=True)
class HurtHull(Operation):
    """A replay goes by the armour, shields and Scale of its moment."""

    name = "solar_hurt_hull"
    damage: int
    scale: int | None
    """The attacker's. With no attacker, Scale plays no part."""
    electromagnetic: bool

    def scales_larger(self, ship: Any) -> int:
        return 0 if self.scale is None else ship.scale - self.scale

    def reduction(self, ship: Any) -> int:
        return vehicles.reduction(ship.armour, ship.shields, self.electromagnetic)

    def apply(self, book: Book, row: Any, line: Change) -> None:
        lost = vehicles.vehicle_damage(self.damage, self.reduction(row), self.scales_larger(row))
        book.put(row, vitality=row.vitality - lost)


def _attack_behind(roll: Roll | None) -> Roll | None:
    while roll and "weapon" not in roll.detail:
        roll = Roll.objects.filter(pk=roll.entry.about_id or 0).first()
    return roll


def _scale_behind(attack: Roll, ship: Any) -> int:
    if "impact" in attack.detail and attack.target_id != ship.pk:
        # A rammer is hurt by what it hits.
        return scale_of(attack.target)
    return attack.detail.get("scale", scale_of(attack.entry.figure))


def _working(ship: Any, hurt: HurtHull) -> str:
    parts = [f"armour {ship.armour}"] if ship.armour and not hurt.electromagnetic else []
    if ship.shields:
        parts.append(f"shields {ship.shields}")
    words, larger = [" + ".join(parts)], hurt.scales_larger(ship)
    if parts and larger > 0:
        words.append(f"× {vehicles.scale_factor(larger)} for Scale")
    if ship.armour and hurt.electromagnetic:
        words.append("electromagnetic ignores armour")
    return ", ".join(filter(None, words))


def withstand(ship: Any, damage: int, cause: Roll | None) -> Reduction:
    hurt = HurtHull(damage, None, False)
    if attack := _attack_behind(cause):
        hurt = HurtHull(damage, _scale_behind(attack, ship), attack.detail.get("electromagnetic", False))
    amount = hurt.reduction(ship) * vehicles.scale_factor(hurt.scales_larger(ship))
    return Reduction(amount, hurt, _working(ship, hurt))
