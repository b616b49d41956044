"""Whether "Last time" has been closed. That lasts for one game session, and is nobody else's business."""

from django.http import HttpRequest

from campaign.seats.models import Seat


def _key(seat: Seat) -> str:
    return f"closed-last-time-{seat.key}"


def close(request: HttpRequest, seat: Seat) -> None:
    request.session[_key(seat)] = seat.campaign.running_session_id


def is_closed(seat: Seat, request: HttpRequest) -> bool:
    return request.session.get(_key(seat)) == seat.campaign.running_session_id
