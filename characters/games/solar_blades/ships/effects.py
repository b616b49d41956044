"""What Scale, fire and evading do to rolls. None is stored as a condition, so no correction can leave one behind."""

from collections.abc import Sequence
from typing import Any

from campaign.feed.models import Audience
from campaign.models import Figure
from characters.combat.models import Fight
from characters.effects.rules import Effect, Kind, Side
from characters.figure_kinds import own_row
from characters.games.solar_blades.rules import vehicles
from characters.games.solar_blades.rules.effects import ATTACKS
from characters.games.solar_blades.ships.models import Post, ShipRoll, Station, Vessel
from rolls.models import Outcome, Roll

PILOTING, BOOSTING = "piloting", "boosting"
EVADING, FOE_EVADING = "solar_evading", "solar_foe_evading"


def scale_of(figure: Figure | None) -> int:
    if figure is None or not issubclass(figure.kind.model, Vessel):
        return vehicles.PERSONAL
    return own_row(figure).scale


def _is_over(ship: Any, roll: Roll) -> bool:
    """Evading lasts until its pilot's next turn begins. A ship that the Overlord runs is its own pilot."""
    pilot = roll.entry.figure_id or 0
    if pilot != ship.pk and not Station.objects.manned().filter(ship=ship.pk, hero=pilot, post=Post.PILOT).exists():
        return True
    fight = Fight.objects.filter(campaign=ship.campaign_id, ended=None).first()
    is_of_this_fight = fight and fight.began_id < roll.pk
    if not is_of_this_fight and roll.entry.session_id != ship.campaign.running_session_id:
        return True
    since = ship.campaign.entries.filter(id__gt=roll.pk, struck=False, kind__in=["turn", "fight_over"])
    events = list(since.order_by("id").values_list("kind", "figure", "audience"))
    if any(kind == "fight_over" for kind, _, _ in events):
        return True
    # While a hidden opponent acts, players are told that the next turn has begun.
    ended = [figure for _, figure, audience in events if figure == pilot or audience != Audience.MASTERS]
    # The first turn to end may be the very one in which the pilot rolled.
    return bool(fight and ended and pilot in (fight.acting_id, *ended[1:]))


def side_hindered(roll: Roll) -> Side:
    return vehicles.hindered_by_evading(Outcome.SUCCESS if roll.succeeded else roll.outcome)


def evasion(ship: Any) -> Effect | None:
    if not ship.has_evaded:
        return None
    made = ShipRoll.objects.filter(ship=ship.pk, roll__kind__in=[EVADING, FOE_EVADING], roll__entry__struck=False)
    latest = made.exclude(roll__entry__audience=Audience.BLIND).select_related("roll__entry").order_by("pk").last()
    if latest is None or _is_over(ship, latest.roll):
        return None
    amount, side = latest.roll.detail["evasion"], side_hindered(latest.roll)
    return Effect("Evading", Kind.DIFFICULTY, amount, side, (ATTACKS,), key=f"evading-{ship.key}")


def innate_effects(ship: Any, rollers: Sequence[Figure]) -> list[Effect]:
    found = []
    larger = ship.scale - max(map(scale_of, rollers), default=vehicles.PERSONAL)
    if vehicles.is_easy_to_hit(larger):
        name = f"{larger} Scales larger"
        found.append(Effect(name, Kind.POSITIVE, side=Side.AGAINST, tests=(ATTACKS,), key=f"scale-{ship.key}"))
    if ship.fire and ship.destruction:
        operating = (PILOTING, ATTACKS, BOOSTING)
        found.append(Effect("Fire", Kind.DIFFICULTY, ship.destruction, tests=operating, key=f"fire-{ship.key}"))
    if evading := evasion(ship):
        found.append(evading)
    return found
