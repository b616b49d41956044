from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaign.access import action, page
from campaign.feed.audiences import entries_for
from campaign.feed.cards import card_of, cards, feed_page
from campaign.feed.kinds import KINDS
from campaign.feed.undo import undo as undo_entry
from campaign.live import connections
from campaign.live.events import Viewer, event
from campaign.live.streams import VIEWER
from campaign.models import Entry, Seat
from campaign.web import done, is_htmx, live_page

# Further behind than this, a page starts its feed afresh and loads the rest on scrolling.
MAX_CATCH_UP = 500


def _entry(seat: Seat, key: str) -> Entry:
    return get_object_or_404(entries_for(seat, with_stubs=True), key=key)


@page
def older(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return render(request, "feed/page.html", {"feed": feed_page(seat, before=_entry(seat, key))})


@page
def entry(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """An entry's permanent page, or as a dialog its menu."""
    card = card_of(seat, _entry(seat, key))
    if not card.kind.template:
        raise Http404
    readable = entries_for(seat).filter(kind__in=[kind.name for kind in KINDS.values() if kind.template]).order_by("id")
    led_to = [] if card.is_stub else cards(seat, readable.filter(about=card.entry, quiet=False))
    context = card.context | {
        "came_from": cards(seat, readable.filter(pk=card.entry.about_id or 0)),
        "led_to": [each for each in led_to if not each.kind.nests],
    }
    if is_htmx(request):
        return render(request, "feed/entry.html", context)
    return live_page(request, seat, "feed/entry.html", context)


@action
def undo(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    undo_entry(seat, get_object_or_404(entries_for(seat), key=key))
    return done(request)


@require_safe
@page
def stream(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Authorises a stream and leaves it to `campaign.live.streams`. With `check`, only says if it may open."""
    if request.method == "HEAD" or "check" in request.GET:
        connections.check_room(seat)
        return HttpResponse(status=204)
    after = _resume_after(seat, request.headers.get("Last-Event-ID") or request.GET.get("after"))
    if after is None:
        return HttpResponse(event("restart"), content_type="text/event-stream")
    connection = connections.connect(seat, request.session.session_key or "")
    if connection is None:
        raise Http404
    getattr(request, "scope", {})[VIEWER] = Viewer(connection.key, seat, after)
    return HttpResponse(content_type="text/event-stream")


def _resume_after(seat: Seat, cursor: str | None) -> int | None:
    """The id to stream from: the present without a cursor, the beginning with an empty one."""
    latest = seat.campaign.entries.order_by("-id").values_list("id", flat=True).first() or 0
    if cursor is None:
        return latest
    known = entries_for(seat, with_stubs=True).order_by("id").values_list("id", flat=True)
    position = known.filter(key=cursor).first() if cursor else 0
    if position is None:
        return None
    missed = list(known.filter(id__gt=position)[: MAX_CATCH_UP + 1])
    if len(missed) > MAX_CATCH_UP:
        return None
    return missed[0] - 1 if missed else max(latest, position)
