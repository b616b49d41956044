from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.decorators import action, live, page
from campaign.feed.audiences import entries_for
from campaign.feed.cards import card_of, cards, feed_entries, page_of
from campaign.feed.kinds import KINDS
from campaign.feed.models import Entry
from campaign.feed.undo import undo as undo_entry
from campaign.seats.models import Seat
from campaign.shortcuts import done, is_htmx, live_page

SHORT_FEED = 6


def _entry(seat: Seat, key: str) -> Entry:
    return get_object_or_404(entries_for(seat, with_stubs=True), key=key)


@page
def older(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return render(request, "feed/page.html", {"feed": page_of(seat, feed_entries(seat), _entry(seat, key))})


@page
def recent(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """The start of a feed that its page left for later. The stream brings what came after the entry with this key."""
    # It is only a position: the entry may have been hidden again since.
    last = get_object_or_404(seat.campaign.entries, key=key)
    feed = page_of(seat, feed_entries(seat).filter(id__lte=last.id), size=SHORT_FEED)
    return render(request, "feed/page.html", {"feed": feed, "short": True})


@page
@live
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
