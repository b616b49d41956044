"""Whispers and handouts addressed to one seat. Only its browser knows which of them have been read."""

from django.db.models import Subquery
from django.db.models.functions import Coalesce

from campaign.feed.cards import Card, cards
from campaign.feed.kinds import KINDS
from campaign.feed.models import Entry
from campaign.seats.models import Seat

# A new device has read none. The browser remembers more than this many as read.
MAX_DIRECT_MESSAGES = 50


def direct_messages_after(seat: Seat, key: str) -> list[Card]:
    """Those that came after the entry with this key, or all if there is none. Oldest first."""
    kinds = [kind.name for kind in KINDS.values() if kind.is_direct_message]
    received = Entry.objects.filter(recipient=seat)
    start = Coalesce(Subquery(received.filter(key=key if key.isascii() and key.isalnum() else "").values("id")), 0)
    unread = received.filter(kind__in=kinds, struck=False, id__gt=start).exclude(author=seat)
    ids = list(unread.order_by("-id").values_list("id", flat=True)[:MAX_DIRECT_MESSAGES])
    return cards(seat, Entry.objects.filter(pk__in=ids).order_by("id")) if ids else []
