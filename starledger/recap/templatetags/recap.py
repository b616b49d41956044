from django import template
from django.db.models import Exists, QuerySet
from django.utils import timezone

from campaign.feed.models import Audience, Entry
from campaign.models import Campaign, GameSession
from campaign.seats.models import Seat
from starledger.recap import recap_text
from starledger.recap.recaps import Recap

# A session is still opening until the table has seen this many rolls.
OPENING_ROLLS = 10

register = template.Library()
register.filter(recap_text.gist)
register.filter(recap_text.highlights)
register.filter(recap_text.tell_loot)


def _ended_sessions(campaign: Campaign) -> QuerySet[GameSession]:
    ended = campaign.sessions.filter(ended_at__isnull=False).exclude(pk=campaign.running_session_id or 0)
    return ended.select_related("adventure").order_by("-id")


@register.filter
def last_session(campaign: Campaign) -> GameSession | None:
    return _ended_sessions(campaign).first()


@register.filter
def opening_recap(seat: Seat) -> Recap | None:
    """The last session's recap, while the running one is opening."""
    running = seat.campaign.running_session_id
    if running is None:
        return None
    rolls = Entry.objects.filter(session=running, kind="roll", quiet=False, audience=Audience.EVERYONE)
    session = _ended_sessions(seat.campaign).exclude(Exists(rolls[OPENING_ROLLS - 1 :])).first()
    return Recap(seat, session) if session else None


@register.filter
def has_starred(seat: Seat, entry: Entry) -> bool:
    return any(star.seat_id == seat.pk for star in entry.stars.all())


@register.filter
def with_start(words: str, session: GameSession) -> str:
    return f"{words}, from {timezone.localtime(session.started_at):%H:%M}" if session.started_at else words
