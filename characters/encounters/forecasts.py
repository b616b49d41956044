"""How an encounter is likely to go for a party. It only reads, so it needs no lock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from campaign.exceptions import Refused
from campaign.library_kinds import library_kind_of
from campaign.models import Campaign
from campaign.text import listed
from characters.combat.figure_kind import kind_made_from
from characters.combat.tactics import Strike
from characters.encounters.models import Encounter, Member
from characters.encounters.services.preparing import require_size
from characters.encounters.simulation import MAX_ROUNDS, Fighter, Forecast, simulate
from characters.initiative import ordering
from characters.initiative.models import Method
from characters.rulebook import rulebook
from rolls import dice


def _share(share: float) -> str:
    """A sample shows neither that something is certain nor that it is impossible."""
    if share < 0.01:
        return "under 1%"
    return "over 99%" if share > 0.99 else f"{share:.0%}"


@dataclass(frozen=True)
class Outlook:
    forecast: Forecast
    assumptions: str
    has_harmless: bool = False

    def __str__(self) -> str:
        forecast, rounds = self.forecast, round(self.forecast.rounds)
        parts = [f"Party wins {_share(forecast.wins)}", f"someone falls {_share(forecast.falls)}"]
        if forecast.unfinished >= 0.01:
            parts.append(f"no end in {MAX_ROUNDS} rounds {_share(forecast.unfinished)}")
        else:
            parts.append(f"about {rounds} {'round' if rounds == 1 else 'rounds'}")
        return " · ".join(parts)


def _best(strikes: Sequence[Strike], maximum: Callable[[str], int]) -> Strike | None:
    """By its chance times the most that it can get through."""
    armed = [each for each in strikes if each.damage]
    return max(armed, key=lambda each: float(each.hit) * max(0.1, maximum(each.damage) - each.armour), default=None)


def _harmless(members: Sequence[Member]) -> list[str]:
    return [str(each.opponent) for each in members if not any(a["damage"] for a in each.opponent.attacks)]


def _assumptions(campaign: Campaign, fights: int, size: int, method: Method, members: Sequence[Member]) -> str:
    order = "the party first" if method == Method.HAND else f"order {method.label}"
    text = (
        f"{fights:,} fights for a party of {size} as they are now: {order}, everyone's best attack, "
        f"no companions, conditions, {rulebook(campaign).tactics.left_out}, healing or flight."
    )
    harmless = _harmless(members)
    return f"{text} No damage dice: {listed(harmless)}." if harmless else text


def forecast(campaign: Campaign, encounter: Encounter, party: Sequence[Any]) -> Outlook:
    """`party` is any of the campaign's characters. Those at 0 Vitality take no part."""
    game, method = rulebook(campaign), ordering.method_of(campaign)
    sheets = list(game.sheets(campaign).filter(pk__in=[each.pk for each in party], vitality__gt=0).order_by("pk"))
    members = list(encounter.members.select_related("opponent"))
    if not (sheets and members):
        raise Refused("No forecast: nobody in the party can fight." if members else "No forecast without opponents.")
    left_out = (each.opponent for each in members if not kind_made_from(game.slug, each.opponent).is_forecast)
    if unplayed := {library_kind_of(each).title.lower() for each in left_out}:
        raise Refused(f"No forecast: it does not play fights with {listed(sorted(unplayed))}.")
    require_size(encounter)
    tactics, maximum = game.tactics, cache(dice.maximum)
    rows = tactics.matchups(campaign, sheets, [each.opponent for each in members])
    ours, theirs = [], []
    try:
        for kind, (sheet, row) in enumerate(zip(sheets, rows, strict=True)):
            speed = ordering.speed_under(method, tactics.character_speed(sheet), is_foe=False)
            ours.append(Fighter(str(sheet.vitality), speed, kind, tuple(_best(each.ours, maximum) for each in row)))
        for kind, member in enumerate(members):
            speed = ordering.speed_under(method, tactics.foe_speed(member.opponent), is_foe=True)
            strikes = tuple(_best(row[kind].theirs, maximum) for row in rows)
            theirs += [Fighter(member.opponent.vitality, speed, kind, strikes)] * member.count
        result = simulate(tuple(ours), tuple(theirs))
    except dice.DiceError as error:
        raise Refused(f"No forecast. {error}") from None
    return Outlook(
        result, _assumptions(campaign, result.fights, len(sheets), method, members), bool(_harmless(members))
    )
