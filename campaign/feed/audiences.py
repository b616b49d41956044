"""Who may see an entry. The stream, pages, searches, statistics and downloads all ask here."""

import operator
from functools import reduce
from typing import Any

from django.db.models import Q, QuerySet

from campaign.feed.models import Audience, Entry
from campaign.seats.models import Seat

ROLL_AUDIENCES = [(a.value, a.label) for a in (Audience.EVERYONE, Audience.PRIVATE, Audience.BLIND)]


def _grounds(seat: Seat, *, with_stubs: bool) -> list[dict[str, Any]]:
    """The rule itself: a player sees an entry whose fields match any one of these."""
    personal = [Audience.PRIVATE, Audience.BLIND] if with_stubs else [Audience.PRIVATE]
    return [
        {"audience": Audience.EVERYONE},
        {"audience": Audience.SHEET, "figure__player_id": seat.id},
        {"audience__in": personal, "author_id": seat.id},
        {"audience__in": personal, "recipient_id": seat.id},
    ]


def readable(seat: Seat, path: str = "", *, with_stubs: bool = False) -> Q:
    """A filter on entries, or with a `path` such as "entry__" on rows that belong to one.

    A stub tells someone that their blind roll was made, and nothing more. Only the feed shows them.
    """
    in_campaign = Q(**{f"{path}campaign_id": seat.campaign_id})
    if seat.is_master:
        return in_campaign
    grounds = _grounds(seat, with_stubs=with_stubs)
    return in_campaign & reduce(operator.or_, (Q(**{path + f: v for f, v in g.items()}) for g in grounds))


def may_read(seat: Seat, entry: Entry, *, with_stubs: bool = False) -> bool:
    """The same answer as `readable`, for an entry already fetched."""
    if entry.campaign_id != seat.campaign_id:
        return False
    return seat.is_master or any(
        all(_matches(entry, field, wanted) for field, wanted in ground.items())
        for ground in _grounds(seat, with_stubs=with_stubs)
    )


def _matches(entry: Entry, lookup: str, wanted: Any) -> bool:
    path = lookup.removesuffix("__in")
    value = reduce(lambda row, name: row and getattr(row, name), path.split("__"), entry)
    return value == wanted if path == lookup else value in wanted


def entries_for(seat: Seat, *, with_stubs: bool = False) -> QuerySet[Entry]:
    return Entry.objects.filter(readable(seat, with_stubs=with_stubs))


def more_secret(*audiences: str) -> str:
    """Of the audiences that apply to a roll, the one that wins."""
    order: list[str] = [Audience.EVERYONE, Audience.PRIVATE, Audience.BLIND, Audience.MASTERS]
    return max(audiences, key=order.index)


def inherited_audience(about: Entry) -> dict[str, Any]:
    """The fields that give a follow-up the readers of the entry that it is about."""
    if about.audience == Audience.BLIND:
        # Even a stub would tell the roller that something came of the roll.
        return {"audience": Audience.MASTERS}
    if about.audience == Audience.PRIVATE:
        return {"audience": Audience.PRIVATE, "recipient_id": about.recipient_id or about.author_id}
    return {"audience": about.audience}
