"""Whether a sheet offers the file: between game sessions, until this device closes the offer."""

from typing import Any

from django.db.models import OuterRef, Subquery
from django.http import HttpRequest

from campaign.models import GameSession
from campaign.seats.models import Seat


def _key(seat: Seat) -> str:
    return f"closed-take-home-{seat.key}"


def last_ended_session() -> Subquery:
    """Its id, for a query of sheets."""
    ended = GameSession.objects.filter(campaign=OuterRef("campaign"), ended_at__isnull=False)
    return Subquery(ended.order_by("-id").values("id")[:1])


def close(request: HttpRequest, seat: Seat) -> None:
    ended = seat.campaign.sessions.filter(ended_at__isnull=False)
    request.session[_key(seat)] = ended.order_by("-id").values_list("id", flat=True).first()


def is_open(request: HttpRequest, seat: Seat, sheet: Any) -> bool:
    if seat.campaign.running_session_id:
        return False
    return sheet.last_ended_session not in (None, request.session.get(_key(seat)))
