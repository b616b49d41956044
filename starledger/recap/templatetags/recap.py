from django import template
from django.utils import timezone

from campaign.feed.models import Entry
from campaign.models import Campaign, GameSession
from campaign.seats.models import Seat
from starledger.recap import last_time, recap_text
from starledger.recap.recaps import Recap

register = template.Library()
register.filter("has_closed_last_time", last_time.is_closed)
register.filter(recap_text.company)
register.filter(recap_text.gist)
register.filter(recap_text.highlights)
register.filter(recap_text.loot_text)


@register.filter
def events(recap: Recap) -> list[str]:
    return list(recap_text.events(recap))


@register.filter
def last_session(campaign: Campaign) -> GameSession | None:
    return last_time.ended_sessions(campaign.pk).select_related("adventure").first()


@register.filter
def opening_recap(seat: Seat) -> Recap | None:
    """The last session's recap, while the running one is opening."""
    running = seat.campaign.running_session_id
    if running is None:
        return None
    ended = last_time.ended_sessions(seat.campaign_id)
    session = ended.filter(~last_time.has_opened(running)).select_related("adventure").first()
    return Recap(seat, session) if session else None


@register.filter
def has_starred(seat: Seat, entry: Entry) -> bool:
    return any(star.seat_id == seat.pk for star in entry.stars.all())


@register.filter
def with_start(words: str, session: GameSession) -> str:
    return f"{words}, from {timezone.localtime(session.started_at):%H:%M}" if session.started_at else words
