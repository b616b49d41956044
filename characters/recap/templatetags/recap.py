from django import template
from django.db.models import QuerySet

from campaign.models import Audience, Campaign, Entry, GameSession, Seat
from campaign.prepared import prepared
from characters.recap import telling
from characters.recap.story import Recap

# A session is still opening until the table has seen this many rolls.
OPENING_ROLLS = 10

register = template.Library()
register.filter(telling.gist)
register.filter(telling.highlights)
register.filter(telling.tell_loot)


@register.filter
def last_session(campaign: Campaign) -> GameSession | None:
    ended = campaign.sessions.filter(ended_at__isnull=False).exclude(pk=campaign.running_session_id or 0)
    return ended.select_related("adventure").order_by("-id").first()


@prepared
def _first_rolls(*, session: int) -> QuerySet[Entry, int]:
    rolls = Entry.objects.filter(session=session, kind="roll", quiet=False, audience=Audience.EVERYONE)
    return rolls.values_list("id", flat=True)[:OPENING_ROLLS]


@register.filter
def opening_recap(seat: Seat) -> Recap | None:
    """The last session's recap, while the running one is opening."""
    running = seat.campaign.running_session_id
    if running is None:
        return None
    session = last_session(seat.campaign) if len(_first_rolls(session=running)) < OPENING_ROLLS else None
    return Recap(seat, session) if session else None


@register.filter
def has_starred(seat: Seat, entry: Entry) -> bool:
    return any(star.seat_id == seat.pk for star in entry.stars.all())
