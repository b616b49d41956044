"""The crew's ships: getting one, editing it, giving it up, and who sits where."""

from typing import Any

from campaign.acts import Act, service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.models import Figure
from characters.figure_kinds import sheet_of
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.ships.models import FAULT_NAMES, Post, Ship, ShipWeapon, Station
from characters.ledger.writing import (
    add_to,
    fresh,
    opened,
    real_changes,
    record_edits,
    set_to,
    set_with_maximum,
)

MOST_SHIPS = 30
BERTH = "ship_berth"


@service
def add(act: Act, values: dict[str, Any], weapon: dict[str, Any] | None = None) -> Entry:
    if Ship.objects.filter(campaign=act.campaign).count() >= MOST_SHIPS:
        raise Refused(f"The crew has had {MOST_SHIPS} ships, the limit. Bring one back and edit it.")
    ship = Ship(campaign=act.campaign)
    opening = opened(ship, **values | {"vitality": values["max_vitality"], "serving": 1})
    entry = record_edits(act, "Is the crew's now", opening, kind="opening")
    if weapon:
        fitting = opened(ShipWeapon(figure=ship), **weapon)
        record_edits(act, f"Added {weapon['name']}", fitting, quiet=True, data={"summary_only": True})
    return entry


@service
def edit(act: Act, ship: Ship, values: dict[str, Any]) -> Entry | None:
    ship = fresh(act, ship)
    if not (values := real_changes(ship, values)):
        return None
    edits = set_with_maximum(ship, values)
    return record_edits(act, "Edited, with its notes" if "notes" in values else "Edited", *edits)


@service
def set_serving(act: Act, ship: Ship, serving: bool, *, lost: bool = False) -> Entry:
    """It keeps its damage, cargo and stations while it is away."""
    ship = fresh(act, ship)
    if bool(ship.serving) == serving:
        raise Refused(ship.absence or f"{ship} is in service already.")
    text = "Back in service" if serving else "Lost" if lost else "Laid up"
    change = set_to(ship, serving=int(serving), lost=int(lost))
    return record_edits(act, text, change, kind=BERTH, audience=Audience.EVERYONE)


def as_it_is(act: Act, ship: Figure) -> Any:
    """A ship of either side, for someone who may act for it."""
    row = sheet_of(act.campaign, ship)
    act.require_control(row)
    return row


def require_fault(ship: Any, fault: str) -> None:
    if fault not in ship.faults:
        raise Refused(f"That has been put right already on {ship}.")


@service
def clear_fault(act: Act, ship: Figure, fault: str) -> Entry:
    row = as_it_is(act, ship)
    require_fault(row, fault)
    return record_edits(act, f"Put right: {FAULT_NAMES[fault]}", add_to(row, **{fault: -1}))


def in_service(act: Act, ship: Figure) -> Ship:
    row = fresh(act, Ship(pk=ship.pk))
    if row.absence:
        raise Refused(row.absence)
    return row


@service
def take_station(act: Act, ship: Ship, hero: Hero, post: str) -> Entry:
    """A new pilot relieves the old one. The other stations have room for several."""
    ship, hero = in_service(act, ship), fresh(act, hero)
    if hero.status or hero.spare:
        raise Refused(f"{hero} is not in play.")
    stations = ship.stations.filter(post=post)
    if stations.filter(hero=hero).exists():
        raise Refused(f"{hero} is at that station already.")
    relieved = None
    if post == Post.PILOT:
        relieved = stations.manned().first()
        stations.delete()
    Station.objects.create(ship=ship, hero=hero, post=post)
    instead = f", in place of {relieved.hero}" if relieved else ""
    return act.notice(f"{hero} takes the {post}'s station{instead}.", figure=ship)


@service
def leave_station(act: Act, ship: Ship, hero: Hero, post: str) -> Entry:
    ship, hero = fresh(act, ship), fresh(act, hero)
    if not ship.stations.filter(hero=hero, post=post).delete()[0]:
        raise Refused(f"{hero} has left that station already.")
    return act.notice(f"{hero} leaves the {post}'s station.", figure=ship)


def pilot_of(ship: Ship) -> Hero | None:
    return Hero.objects.filter(pk__in=ship.stations.manned().filter(post=Post.PILOT).values("hero")).first()
