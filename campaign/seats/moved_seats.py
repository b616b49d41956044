"""A seat that has passed to another device still opens with its player's user name and password.

The new device has an account of its own, so a game master's approval gives nothing but the seat.
A device that was signed in before the move may be lost or stolen, so it must give the password again.
"""

from django.http import HttpRequest
from django.utils import timezone

from campaign.seats.models import Seat, SeatQuerySet

_PROVED_AT = "password_proved_at"


def remember_password_proved(request: HttpRequest) -> None:
    request.session[_PROVED_AT] = timezone.now().isoformat()


def opened_by_password(request: HttpRequest) -> SeatQuerySet:
    proved_at, user = request.session.get(_PROVED_AT), request.user.pk
    if not (proved_at and user):
        return Seat.objects.none()
    moved = Seat.objects.filter(account=user, moved_at__lte=proved_at, campaign__deleted_at=None)
    # Nobody has two seats in one campaign.
    return moved.exclude(campaign__seats__user=user).select_related("campaign")
