from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.decorators import live, page
from campaign.feed.cards import PAGE_SIZE
from campaign.seats.models import Seat
from campaign.shortcuts import is_refresh, live_page
from characters.sheets.models import Character
from characters.sheets.views import LAST_SHEET
from characters.table import panels


def _own_character(request: HttpRequest, seat: Seat) -> Character | None:
    """Of several in play, the one whose sheet was open last."""
    last = request.COOKIES.get(LAST_SHEET)
    return min(Character.objects.filter(player=seat), key=lambda each: (each.status, each.key != last), default=None)


@page
@live
def enter(request: HttpRequest, seat: Seat, page_name: str = "sheet") -> HttpResponse:
    """A game master goes to the table, and a player to their character."""
    if seat.is_master:
        return redirect("table", seat.campaign.key)
    character = _own_character(request, seat)
    if character is None:
        return live_page(request, seat, "table/welcome.html", {}, feed_size=5)
    if is_refresh(request):
        # The welcome page is open, and a character has just been handed over.
        return HttpResponse(status=205)
    return redirect(page_name, seat.campaign.key, character.key)


@page
@live
def table(request: HttpRequest, seat: Seat) -> HttpResponse:
    return live_page(request, seat, "table/table.html", panels.table(seat), feed_size=PAGE_SIZE)
