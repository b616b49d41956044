from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Q

from campaign.acts import Act
from campaign.feed.models import Entry
from campaign.models import Figure
from campaign.seats.models import Seat
from characters.combat.attackers import OpponentAttacker
from characters.combat.figure_kind import OpponentKind
from characters.combat.models import Attack, Opponent
from characters.effects.rules import Effect
from characters.figure_kinds import FigureKind, Reduction, own_row
from characters.games.solar_blades.ships import damage, effects, pages
from characters.games.solar_blades.ships.forms import WeaponForm
from characters.games.solar_blades.ships.models import EnemyShip, Ship, ShipWeapon, Station
from characters.games.solar_blades.ships.services import criticals, enemies
from characters.rulebook import HoldingKind, Rulebook
from rolls.dice_source import Throw
from rolls.models import Roll


class VesselKind(FigureKind):
    """What the ships of both sides do alike."""

    vitality = "Hull"

    def withstand(self, row: Any, amount: int, cause: Roll | None) -> Reduction:
        return damage.withstand(row, amount, cause)

    def innate_effects(self, figure: Figure, rollers: Sequence[Figure]) -> list[Effect]:
        return effects.innate_effects(own_row(figure), rollers)

    def settle_attack(self, act: Act, attack: Roll, correction: Entry | None) -> None:
        criticals.settle(act, attack, correction)


class ShipKind(VesselKind):
    """It takes no turn and makes no attack of its own: its crew do."""

    role = "ship"
    model = Ship
    position = 30
    in_play = Q(ship__serving=1)
    membership_stat = "serving"
    absent_as = "laid up"
    loss_stat = "lost"
    belongs_to_party = fights = carries = True
    view = "solar_blades:ship"
    card = "ships/party_card.html"
    screen_card = "ships/screen_card.html"

    def joins_fight(self, row: Ship, present: Sequence[Figure], foes: Sequence[Figure]) -> bool:
        return bool(row.vitality) and any(each.kind.model is EnemyShip for each in foes)

    def attacked(self, act: Act, attack: Attack, row: Ship, mode: str, throw: Throw) -> Entry:
        return enemies.attack_ship(act, attack, row, mode, throw)

    def holding_kinds(self, game: Rulebook) -> dict[str, HoldingKind]:
        shared = {name: kind for name, kind in game.holding_kinds.items() if kind.model in pages.HELD}
        return shared | {"weapon": HoldingKind("weapon", ShipWeapon, WeaponForm)}

    def printable(self, seat: Seat) -> Iterable[Ship]:
        return Ship.objects.filter(campaign=seat.campaign_id, serving=1)

    def printed(self, seat: Seat, figure: Figure) -> tuple[str, dict[str, Any]]:
        ship = own_row(figure)
        return "ships/printed.html", {"sheet": ship, **pages.HELD.read(ship)}


class EnemyShipAttacker(OpponentAttacker):
    def usual_targets(self) -> list[Any]:
        """Ships with a crew, or else any ship, or else people."""
        everyone = super().usual_targets()
        ships = [each for each in everyone if isinstance(each, Ship)]
        crewed = set(Station.objects.manned().filter(ship__in=ships).values_list("ship", flat=True))
        return [each for each in ships if each.pk in crewed] or ships or everyone


class EnemyShipKind(VesselKind, OpponentKind):
    role = library_role = "enemy_ship"
    model = EnemyShip
    position = 70
    rank = "Crew Level"
    is_forecast = False
    attacker = EnemyShipAttacker
    view = "solar_blades:enemy_ship"
    copy_view = "solar_blades:copy_enemy_ship"
    card = "ships/foe_numbers.html"
    looks = "ships/foe_scale.html"
    state = "ships/state.html"
    actions = "ships/foe_actions.html"

    def require_ready(self, figure: Figure, attack: str) -> None:
        enemies.require_loaded(figure, attack)

    def made_from(self, source: Any) -> Opponent:
        ship = super().made_from(source)
        for name, value in source.traits.items():
            setattr(ship, name, value)
        return ship
