"""The record of open streams, which gives presence, the per-person limit and a way to end them."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from campaign.exceptions import TooMany
from campaign.live.models import Connection
from campaign.live.wakeups import THIS_SERVER, wake_on_commit
from campaign.seats.models import Seat

# Rows that a crashed server left behind stop counting after this long.
STALE_AFTER = timedelta(seconds=60)


def alive() -> QuerySet[Connection]:
    return Connection.objects.filter(seen_at__gte=timezone.now() - STALE_AFTER)


def _signed_in() -> Exists:
    """Catches a sign-out that overtook the stream's own handshake, and a session that has expired."""
    return Exists(Session.objects.filter(pk=OuterRef("session_key"), expire_date__gt=timezone.now()))


def check_room(seat: Seat) -> None:
    if alive().filter(seat=seat).count() >= settings.STREAMS_PER_SEAT:
        raise TooMany(f"You have {settings.STREAMS_PER_SEAT} live pages open, the limit. Close some.")


@transaction.atomic
def connect(seat: Seat, session_key: str, replacing: str = "") -> Connection | None:
    """None if the seat changed hands or role since the request was authorised."""
    if not Seat.objects.unchanged(seat).update(seen_at=timezone.now()):
        return None
    if replacing:
        # In one transaction, so that a page which polls is never absent and never counts twice.
        Connection.objects.filter(key=replacing, seat=seat).delete()
    check_room(seat)
    return Connection.objects.create(seat=seat, session_key=session_key, server=THIS_SERVER)


def disconnect(connections: QuerySet[Connection]) -> None:
    campaign_ids = set(connections.values_list("seat__campaign_id", flat=True))
    connections.delete()
    for campaign_id in campaign_ids:
        wake_on_commit(campaign_id, people=True)


@transaction.atomic
def forget(keys: Collection[str]) -> None:
    closed = Connection.objects.filter(key__in=keys)
    Seat.objects.filter(pk__in=closed.values("seat_id")).update(seen_at=timezone.now())
    disconnect(closed)


def keep_alive(keys: Collection[str]) -> set[str]:
    """Vouch for the streams that this server holds, and return those whose rows still stand."""
    now, held = timezone.now(), set(keys)
    here = Connection.objects.filter(server=THIS_SERVER)
    standing = set(here.filter(_signed_in()).values_list("key", flat=True))
    here.filter(_signed_in()).exclude(key__in=standing - held).update(seen_at=now)
    Connection.objects.filter(seen_at__lt=now - 5 * STALE_AFTER).delete()
    return standing & held


def open_in(campaign_id: int) -> dict[str, str]:
    """The key of each open stream, with its seat's."""
    return dict(alive().filter(_signed_in(), seat__campaign_id=campaign_id).values_list("key", "seat__key"))
