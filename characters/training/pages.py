"""What the games' pages show of Ability XP."""

from collections.abc import Callable
from typing import Any

from campaign.seats.models import Seat
from campaign.text import fold
from characters.sheets.models import Character
from characters.training.models import Award
from characters.training.ratings import Rating, list_and_ratings, portable
from characters.training.rules import Kind
from characters.training.services import weapons

MOST_CLAIMS_SHOWN = 20


def sheet(seat: Seat, character: Character, odds: Callable[[int], dict[str, str]]) -> dict[str, Any] | None:
    """The character's ratings in groups. `odds` gives what a button that rolls a rating shows."""
    if not character.campaign.training.in_use:
        return None
    abilities, ratings = list_and_ratings(character)
    for rating in ratings.values():
        rating.odds = odds(rating.value)

    def group(kind: Kind) -> list[Rating]:
        return sorted((each for each in ratings.values() if each.kind == kind), key=_originals_first)

    optional, arms = group(Kind.OPTIONAL), group(Kind.WEAPON)
    at_hand = [each for each in arms if each.can_attack]
    mission, settled = weapons.mission_of(character)
    return {
        "common": group(Kind.COMMON),
        "armor": group(Kind.ARMOR),
        "optional": optional,
        "weapons": arms,
        "at_hand": at_hand,
        "stowed": [each for each in arms if not each.can_attack],
        "ratings": ratings,
        "earns_xp": abilities.settings.enabled,
        "originals_to_choose": any(
            sum(each.is_original for each in chosen) < min(len(chosen), abilities.settings.originals_of(kind))
            for kind, chosen in ((Kind.OPTIONAL, optional), (Kind.WEAPON, arms))
        ),
        "mission": mission,
        "must_pack": bool(mission and portable(ratings) and not settled),
        "may_pack": seat.is_master or not settled,
    }


def _originals_first(rating: Rating) -> tuple[bool, str]:
    return not rating.is_original, fold(rating)


def waiting_claims(seat: Seat) -> dict[str, Any]:
    claims = Award.objects.filter(
        skill__ability__campaign=seat.campaign_id,
        skill__ability__listed=True,
        status=Award.Status.CLAIMED,
        lapsed=False,
    )
    shown = list(claims.select_related("skill__figure")[:MOST_CLAIMS_SHOWN])
    return {"shown": shown, "more": claims.count() - len(shown) if len(shown) == MOST_CLAIMS_SHOWN else 0}
