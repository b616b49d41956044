"""View decorators. A campaign is only ever found through the viewer's own seat in it."""

import functools
import hashlib
from collections.abc import Callable
from typing import Any, cast

from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaign.accounts.models import User
from campaign.exceptions import Gone, NotAllowed
from campaign.feed.cards import latest_key
from campaign.queries import get_or_none
from campaign.seats import lost_seats
from campaign.seats.models import Seat
from campaign.seats.moved_seats import opened_by_password
from campaign.shortcuts import is_htmx, is_refresh

View = Callable[..., HttpResponseBase]
_READ_WITH_SEAT: list[str] = []


def read_with_seat(*relations: str) -> None:
    """Joins one-to-one rows to the query for a page's seat, so that showing them costs no query of its own."""
    _READ_WITH_SEAT.extend(relations)


def signed_in_user(request: HttpRequest) -> User:
    return cast(User, request.user)


def page(view: View) -> View:
    """Calls `view(request, seat, ...)`. To anyone who never had a seat, the campaign does not exist."""

    @functools.wraps(view)
    def seated(request: HttpRequest, campaign_key: str, **kwargs: Any) -> HttpResponseBase:
        user = signed_in_user(request)
        seats = Seat.objects.held_by(user).filter(campaign__key=campaign_key)
        seat = get_or_none(seats.select_related("campaign", *_READ_WITH_SEAT) if request.method == "GET" else seats)
        seat = seat or opened_by_password(request).filter(campaign__key=campaign_key).first()
        if seat is None:
            cause = lost_seats.cause(request, user, campaign_key)
            raise Gone(cause) if cause else Http404
        # A game's addresses are in a namespace named after it.
        if request.resolver_match and request.resolver_match.namespace not in ("", seat.campaign.game_slug):
            raise Http404
        if request.method == "POST":
            seat.idempotency_key = _idempotency_key(request, seat)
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


def live(view: View) -> View:
    """For a view that ends in `live_page`. Its stream starts before anything is read, so no change falls between."""

    @functools.wraps(view)
    def with_cursor(request: HttpRequest, seat: Seat, **kwargs: Any) -> HttpResponseBase:
        request.cursor = "" if is_refresh(request) or is_htmx(request) else latest_key(seat)  # type: ignore[attr-defined]
        return view(request, seat, **kwargs)

    return with_cursor


def runs_in(pool: str) -> Callable[[View], View]:
    """Gives a view the threads of one kind of traffic, so that it keeps no roll waiting."""

    def mark(view: View) -> View:
        view.thread_pool = pool  # type: ignore[attr-defined]
        return view

    return mark


# For statistics, searches, downloads and uploads.
long_job = runs_in("long")


def _idempotency_key(request: HttpRequest, seat: Seat) -> str:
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
