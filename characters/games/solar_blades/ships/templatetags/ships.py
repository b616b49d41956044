from collections import defaultdict
from typing import Any

from django import template
from django.db.models import F, FilteredRelation, Q

from campaign.models import Figure
from characters.effects.rules import Side
from characters.figure_kinds import own_row
from characters.games.solar_blades.rules import vehicles
from characters.games.solar_blades.ships import effects
from characters.games.solar_blades.ships.models import Post, Ship, Station
from rolls.models import Roll

register = template.Library()
register.filter("as_ship", own_row)

HINDERED = {Side.AGAINST: "attacks on it", Side.BOTH: "attacks by it and on it", Side.OWN: "its own attacks"}
CRITICAL_EFFECTS = {
    1: "Communications are out",
    2: "An electrical discharge",
    3: "Fire! It adds Destruction to the Difficulty of operating the ship",
    4: "A radiation leak",
}


@register.filter
def ships_for(sheet: Any) -> list[tuple[Ship, list[str]]]:
    """Those in service, each with this character's stations in it."""
    if not getattr(sheet, "has_ships", False):
        return []
    own = FilteredRelation("stations", condition=Q(stations__hero=sheet.pk))
    posts = defaultdict(list)
    for ship in Ship.objects.filter(campaign=sheet.campaign_id, serving=1).annotate(own=own, post=F("own__post")):
        posts[ship].append(ship.post)
    return [(ship, [post for post in Post.values if post in taken]) for ship, taken in posts.items()]


@register.filter
def crew(ship: Figure) -> list[Station]:
    stations = Station.objects.manned().filter(ship=ship.pk).select_related("hero")
    return sorted(stations, key=lambda each: Post.values.index(each.post))


@register.filter
def evading(ship: Any) -> str:
    effect = effects.evasion(ship)
    return f"Evading: {HINDERED[Side(effect.side)]} are {effect.amount} harder" if effect else ""


@register.filter
def troubles(ship: Any) -> list[str]:
    """What anyone can see, on a ship of either side."""
    destruction = f"Destruction {ship.destruction}" if ship.destruction else ""
    return list(filter(None, [destruction, *ship.faults.values(), evading(ship)]))


@register.filter
def can_be_repaired(ship: Any) -> bool:
    return any(each in ship.faults for each in vehicles.REPAIRABLE)


@register.filter
def evasion_result(roll: Roll) -> str:
    hindered = HINDERED[effects.side_hindered(roll)].capitalize()
    return f"{hindered} are {roll.detail['evasion']} harder until the pilot's next turn."


@register.filter
def critical_effect(face: int) -> str:
    return CRITICAL_EFFECTS.get(face, "The Overlord says what else happens")
