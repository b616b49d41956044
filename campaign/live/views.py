from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.decorators import page, runs_in
from campaign.feed.audiences import entries_for
from campaign.feed.direct_messages import direct_messages_after
from campaign.live import connections
from campaign.live.events import Viewer, event
from campaign.live.page_version import is_from_outdated_page
from campaign.live.polls import Poll, poll_of
from campaign.live.streams import VIEWER
from campaign.seats.models import Seat

# Further behind than this, a page starts its feed afresh and loads the rest on scrolling.
MAX_CATCH_UP = 500


@runs_in("streams")
@require_safe
@page
def stream(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Authorises a stream and leaves it to `campaign.live.streams`. With `check`, only says if it may open."""
    if request.method == "HEAD" or "check" in request.GET:
        connections.check_room(seat)
        return HttpResponse(status=204)
    after = _resume_after(seat, request.headers.get("Last-Event-ID") or request.GET.get("after"))
    if after is None or is_from_outdated_page(request, seat):
        return HttpResponse(event("restart"), content_type="text/event-stream")
    poll = poll_of(request)
    chain = poll or Poll()
    connection = connections.connect(seat, request.session.session_key or "", replacing=chain.previous_key)
    if connection is None:
        raise Http404
    greeting = b"" if chain.previous_key else _unread(request, seat)
    viewer = Viewer(connection.key, seat, after, opened_at=chain.opened_at)
    getattr(request, "scope", {})[VIEWER] = viewer, greeting, poll
    return HttpResponse(content_type="text/event-stream")


def _unread(request: HttpRequest, seat: Seat) -> bytes:
    # The browser sets this cookie to the last direct message that it has shown.
    unread = direct_messages_after(seat, request.COOKIES.get(f"read_{seat.key}", ""))
    return event("unread", [card.html() for card in unread]) if unread else b""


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
