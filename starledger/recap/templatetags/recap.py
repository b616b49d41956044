from typing import Any

from django import template
from django.db.models import Exists
from django.utils import timezone

from campaign.feed.models import Audience, Entry
from campaign.models import Campaign, GameSession
from campaign.seats.models import Seat
from starledger.recap import recap_text
from starledger.recap.recaps import Recap

# The last session's recap stays on show until the running one has this many rolls.
OPENING_ROLLS = 10

register = template.Library()
register.filter(recap_text.gist)
register.filter(recap_text.highlights)
register.filter(recap_text.tell_loot)


def _last_ended(campaign: Campaign, *conditions: Any) -> GameSession | None:
    ended = GameSession.objects.filter(*conditions, campaign=campaign.pk, ended_at__isnull=False)
    return ended.select_related("adventure").order_by("-id").first()


@register.filter
def last_session(campaign: Campaign) -> GameSession | None:
    return _last_ended(campaign)


@register.filter
def opening_recap(seat: Seat) -> Recap | None:
    """The last session's recap, while the running one is opening."""
    running = seat.campaign.running_session_id
    if running is None:
        return None
    rolls = Entry.objects.filter(session=running, kind="roll", quiet=False, audience=Audience.EVERYONE)
    session = _last_ended(seat.campaign, ~Exists(rolls[OPENING_ROLLS - 1 :]))
    return Recap(seat, session) if session else None


@register.filter
def has_starred(seat: Seat, entry: Entry) -> bool:
    return any(star.seat_id == seat.pk for star in entry.stars.all())


@register.filter
def with_start(words: str, session: GameSession) -> str:
    return f"{words}, from {timezone.localtime(session.started_at):%H:%M}" if session.started_at else words
