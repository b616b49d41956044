"""When the last session's recap is offered as "Last time": while a session opens, unless this device closes it."""

from typing import Any

from django.db.models import Case, Exists, OuterRef, QuerySet, Subquery, When
from django.db.models.functions import JSONObject
from django.http import HttpRequest

from campaign.feed.models import Audience, Entry
from campaign.models import GameSession
from campaign.seats.models import Seat

# The last session's recap stays on show until the running one has this many rolls.
OPENING_ROLLS = 10


def ended_sessions(campaign_id: Any) -> QuerySet[GameSession]:
    return GameSession.objects.filter(campaign=campaign_id, ended_at__isnull=False).order_by("-id")


def has_opened(running_id: Any) -> Exists:
    rolls = Entry.objects.filter(session=running_id, kind="roll", quiet=False, audience=Audience.EVERYONE)
    return Exists(rolls[OPENING_ROLLS - 1 :])


def link_on_sheet() -> Case:
    """The session's `key` and its adventure's `title`, for a query of sheets."""
    links = ended_sessions(OuterRef("campaign")).values(link=JSONObject(key="key", title="adventure__title"))
    return Case(When(~has_opened(OuterRef("campaign__running_session")), then=Subquery(links[:1])))


def _key(seat: Seat) -> str:
    return f"closed-last-time-{seat.key}"


def close(request: HttpRequest, seat: Seat) -> None:
    request.session[_key(seat)] = seat.campaign.running_session_id


def is_closed(seat: Seat, request: HttpRequest) -> bool:
    return request.session.get(_key(seat)) == seat.campaign.running_session_id
