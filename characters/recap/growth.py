"""What the characters gained from a session."""

from dataclasses import dataclass, field

from django.db.models import Max, Min, QuerySet

from campaign.feed.audiences import entries_for
from campaign.models import Entry, Figure, GameSession, Seat
from characters.ledger.reading import lines_seen_by


@dataclass
class Growth:
    figure: Figure
    gains: list[tuple[str, str]] = field(default_factory=list)
    """A headline, and the numbers behind it."""


def _aftermath(seat: Seat, session: GameSession) -> QuerySet[Entry]:
    """From the end of a session to the start of the next. That is when most Levels are taken."""
    last = session.entries.aggregate(last=Max("id"))["last"]
    if last is None:
        return Entry.objects.none()
    between = entries_for(seat).filter(session=None, id__gt=last)
    following = seat.campaign.sessions.filter(id__gt=session.pk, started_at__isnull=False).order_by("id").first()
    first = following and following.entries.aggregate(first=Min("id"))["first"]
    return between.filter(id__lt=first) if first else between


def of_session(seat: Seat, session: GameSession) -> list[Growth]:
    growing: dict[Figure, Growth] = {}
    for entries in (entries_for(seat).filter(session=session), _aftermath(seat, session)):
        milestones = entries.filter(data__milestone=True, struck=False).select_related("figure").order_by("id")
        for entry in milestones.prefetch_related("changes__figure"):
            assert entry.figure
            numbers = ", ".join(map(str, lines_seen_by(entry, seat)))
            growing.setdefault(entry.figure, Growth(entry.figure)).gains.append((entry.text, numbers))
    return list(growing.values())
