"""What a screen itself can reach. It is known by a cookie of its own, whoever is signed in on its browser."""

from functools import partial

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaign.accounts.links import SPENT, check_guessing, record_wrong_guess
from campaign.addresses import shareable_origin
from campaign.decorators import runs_in
from campaign.exceptions import Gone, TooMany
from campaign.live.events import Viewer, latest_ids
from campaign.live.hub import hub
from campaign.live.polls import Poll, poll_of
from campaign.live.streams import VIEWER
from campaign.models.base import new_key
from campaign.pictures.serving import picture_response
from campaign.seats.everyone import everyone
from starledger.screen import pairing
from starledger.screen.contents import contents
from starledger.screen.models import Screen

COOKIE = f"{settings.SESSION_COOKIE_NAME}_screen"


def _screen_of(request: HttpRequest) -> Screen | None:
    return pairing.with_secret(request.COOKIES.get(COOKIE, ""))


def _remembered(response: HttpResponse, secret: str) -> HttpResponse:
    age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, secret, max_age=age, secure=secure, httponly=True, samesite="Lax")
    return response


def _address(request: HttpRequest) -> str:
    return request.META.get("REMOTE_ADDR", "")


@login_not_required
@require_safe
def table_screen(request: HttpRequest) -> HttpResponse:
    screen, secret = _screen_of(request), request.COOKIES.get(COOKIE, "")
    if screen is None:
        screen, secret = pairing.ask_for_code(_address(request))
    campaign = screen.campaign
    if campaign is None:
        return _remembered(render(request, "screen/waiting.html", {"screen": screen}), secret)
    context = {"screen": screen, **contents(everyone(campaign))}
    if screen.shows_invite and campaign.invite_open and not campaign.archived_at:
        context["invite"] = shareable_origin(request)[0] + reverse("join", args=[campaign.invite_code])
    with timezone.override(campaign.zone):
        return _remembered(render(request, "screen/screen.html", context), secret)


@login_not_required
@runs_in("streams")
@require_safe
def stream(request: HttpRequest) -> HttpResponse:
    """From the present on. A screen fetches its page whenever it connects, so only its polls need a cursor."""
    screen = _screen_of(request)
    if screen is None or screen.campaign is None:
        return HttpResponse(status=204)
    campaign = screen.campaign
    if hub.count(campaign.pk, screen.key) >= settings.STREAMS_PER_SEAT:
        raise TooMany(f"This screen is open in {settings.STREAMS_PER_SEAT} windows, the limit. Close some.")
    poll = poll_of(request)
    chain = poll or Poll()
    if chain.previous_key:
        passed = campaign.entries.filter(Q(at__lt=chain.opened_at) | Q(key=request.GET.get("after", "")))
        after = passed.order_by("-id").values_list("id", flat=True).first() or 0
    else:
        after = latest_ids([campaign.pk])[campaign.pk] or 0
    permit = partial(pairing.is_paired, screen)
    viewer = Viewer(screen.key + new_key(), everyone(campaign), after, permit, chain.opened_at)
    getattr(request, "scope", {})[VIEWER] = viewer, b"", poll
    return HttpResponse(content_type="text/event-stream")


@login_not_required
@require_safe
def picture(request: HttpRequest, digest: str, size: str) -> HttpResponse:
    screen = _screen_of(request)
    if screen is None or screen.campaign is None:
        return redirect("table_screen")
    return picture_response(request, screen.campaign, None, digest, size)


@login_not_required
def link(request: HttpRequest, token: str) -> HttpResponse:
    """Only Continue spends it, so a chat's preview does not."""
    check_guessing(_address(request))
    screen = pairing.with_link(token)
    if screen is None:
        record_wrong_guess(_address(request))
        raise Gone(SPENT)
    if request.method != "POST":
        return render(request, "screen/link.html", {"shown": screen.campaign})
    return _remembered(redirect("table_screen"), pairing.spend_link(screen, _screen_of(request)))
