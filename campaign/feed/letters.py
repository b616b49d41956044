"""Whispers and handouts addressed to one seat. Only its browser knows which of them have been read."""

from django.db.models import QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.feed.cards import Card, cards
from campaign.feed.kinds import KINDS
from campaign.models import Entry, Seat
from campaign.prepared import prepared

# A new device has read none. The browser remembers more than this many as read.
MAX_LETTERS = 50


def letters_after(seat: Seat, key: str) -> list[Card]:
    """Those that came after the entry with this key, or all if there is none. Oldest first."""
    ids = _letter_ids(seat=seat.pk, after=key if key.isascii() and key.isalnum() else "")
    return cards(seat, Entry.objects.filter(pk__in=ids).order_by("id")) if ids else []


@prepared
def _letter_ids(*, seat: int, after: str) -> QuerySet[Entry, int]:
    kinds = [kind.name for kind in KINDS.values() if kind.is_letter]
    start = Coalesce(Subquery(Entry.objects.filter(key=after, recipient=seat).values("id")), 0)
    letters = Entry.objects.filter(recipient=seat, kind__in=kinds, struck=False, id__gt=start).exclude(author=seat)
    return letters.order_by("-id").values_list("id", flat=True)[:MAX_LETTERS]
