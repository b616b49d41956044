from collections.abc import Mapping
from typing import Any

from django import template
from django.db.models import Exists, QuerySet
from django.utils import timezone

from campaign.feed.models import Audience, Entry
from campaign.models import Campaign, GameSession
from campaign.seats.models import Seat
from starledger.recap import last_time, recap_text
from starledger.recap.recaps import Recap

# The last session's recap stays on show until the running one has this many rolls.
OPENING_ROLLS = 10

register = template.Library()
register.filter("has_closed_last_time", last_time.is_closed)
register.filter(recap_text.company)
register.filter(recap_text.gist)
register.filter(recap_text.highlights)
register.filter(recap_text.loot_text)


def _ended(campaign: Campaign, *conditions: Any) -> QuerySet[GameSession]:
    return GameSession.objects.filter(*conditions, campaign=campaign.pk, ended_at__isnull=False).order_by("-id")


def _while_opening(campaign: Campaign, running: int) -> QuerySet[GameSession]:
    rolls = Entry.objects.filter(session=running, kind="roll", quiet=False, audience=Audience.EVERYONE)
    return _ended(campaign, ~Exists(rolls[OPENING_ROLLS - 1 :]))


@register.filter
def events(recap: Recap) -> list[str]:
    return list(recap_text.events(recap))


@register.filter
def last_session(campaign: Campaign) -> GameSession | None:
    return _ended(campaign).select_related("adventure").first()


@register.filter
def opening_recap(seat: Seat) -> Recap | None:
    """The last session's recap, while the running one is opening."""
    running = seat.campaign.running_session_id
    if running is None:
        return None
    session = _while_opening(seat.campaign, running).select_related("adventure").first()
    return Recap(seat, session) if session else None


@register.filter
def has_starred(seat: Seat, entry: Entry) -> bool:
    return any(star.seat_id == seat.pk for star in entry.stars.all())


@register.filter
def with_start(words: str, session: GameSession) -> str:
    return f"{words}, from {timezone.localtime(session.started_at):%H:%M}" if session.started_at else words


@register.filter
def opening_link(seat: Seat) -> Mapping[str, Any] | None:
    """The little that a sheet shows of `opening_recap`."""
    running = seat.campaign.running_session_id
    return _while_opening(seat.campaign, running).values("key", "adventure__title").first() if running else None
