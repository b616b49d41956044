from django.http import HttpRequest, HttpResponse

from campaign.decorators import page
from campaign.forms import changes_in
from campaign.seats.models import Seat
from campaign.shortcuts import form_view, is_htmx, posted
from characters.favourites import services
from characters.favourites.forms import PinsForm
from characters.favourites.offers import read_offers


@page
def choose(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    sheet, offers = read_offers(seat, key)
    return form_view(
        request,
        PinsForm(posted(request), offers),
        lambda form: services.pin(seat, sheet, changes_in(form)),
        template="favourites/choose.html",
        then="" if is_htmx(request) else sheet.get_absolute_url(),
        title=f"Favourites of {sheet}",
        intro=f"Up to {services.MAX_PINS} get a button at the top of the sheet.",
    )
