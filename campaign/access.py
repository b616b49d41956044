"""View decorators. A campaign is only ever found through the viewer's own seat in it."""

import functools
import hashlib
from collections.abc import Callable
from typing import Any, cast

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaign import lost_seats
from campaign.errors import Gone, NotAllowed
from campaign.models import Seat, User
from campaign.moved_seats import opened_by_password
from campaign.prepared import one, prepared

View = Callable[..., HttpResponseBase]


def signed_in_user(request: HttpRequest) -> User:
    return cast(User, request.user)


@prepared
def _seat(*, user: Any, campaign_key: str) -> QuerySet[Seat]:
    return Seat.objects.held_by(user).filter(campaign__key=campaign_key)


def page(view: View) -> View:
    """Calls `view(request, seat, ...)`. To anyone who never had a seat, the campaign does not exist."""

    @functools.wraps(view)
    def seated(request: HttpRequest, campaign_key: str, **kwargs: Any) -> HttpResponseBase:
        user = signed_in_user(request)
        seat = one(_seat(user=user.pk, campaign_key=campaign_key))
        seat = seat or opened_by_password(request).filter(campaign__key=campaign_key).first()
        if seat is None:
            cause = lost_seats.cause(request, user, campaign_key)
            raise Gone(cause) if cause else Http404
        # A game's addresses are in a namespace named after it.
        if request.resolver_match and request.resolver_match.namespace not in ("", seat.campaign.game_slug):
            raise Http404
        if request.method == "POST":
            seat.tap = _tap(request, seat)
        else:
            _stay_signed_in(request)
        request.seat = seat  # type: ignore[attr-defined]
        with timezone.override(seat.campaign.zone):
            response = view(request, seat, **kwargs)
        lost_seats.remember(request, response, user, seat)
        return response

    return seated


def master_page(view: View) -> View:
    @functools.wraps(view)
    def guarded(request: HttpRequest, seat: Seat, **kwargs: Any) -> HttpResponseBase:
        if not seat.is_master:
            raise NotAllowed(f"Only the {seat.campaign.game.master} can do that.")
        return view(request, seat, **kwargs)

    return page(guarded)


def action(view: View) -> View:
    return require_POST(page(view))


def master_action(view: View) -> View:
    return require_POST(master_page(view))


def _tap(request: HttpRequest, seat: Seat) -> str:
    """The browser's token for this tap, bound to what was sent: a changed form is a new act."""
    token = request.headers.get("X-Tap") or request.POST.get("tap")
    if not token:
        return ""
    sent = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    return hashlib.sha256(repr((seat.key, token, request.path, sent)).encode()).hexdigest()[:32]


def _stay_signed_in(request: HttpRequest) -> None:
    """Saving the session renews its cookie. Once a month is enough for one that lasts a year."""
    month = f"{timezone.now():%Y-%m}"
    if request.session.get("renewed") != month:
        request.session["renewed"] = month
