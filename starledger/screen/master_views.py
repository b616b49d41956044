"""Where a game master pairs screens and cuts them off."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaign.addresses import shareable_origin
from campaign.decorators import master_action, master_page
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, posted
from starledger.screen import pairing
from starledger.screen.forms import CodeForm


def _list_address(seat: Seat) -> str:
    return reverse("screens", args=[seat.campaign.key])


@master_page
def screens(request: HttpRequest, seat: Seat) -> HttpResponse:
    origin, reachable = shareable_origin(request)
    return form_view(
        request,
        CodeForm(posted(request)),
        lambda form: pairing.approve(seat, form.cleaned_data["code"]),
        template="screen/screens.html",
        then=_list_address(seat),
        screens=pairing.screens_of(seat.campaign),
        address=origin + reverse("table_screen"),
        reachable=reachable,
    )


@master_action
def make_link(request: HttpRequest, seat: Seat) -> HttpResponse:
    url = shareable_origin(request)[0] + pairing.make_link(seat.campaign)
    return render(request, "screen/made_link.html", {"url": url})


@master_action
def cut_off(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    pairing.cut_off(get_object_or_404(seat.campaign.screens, key=key))
    return done(request, _list_address(seat))


@master_action
def show_invite(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    screen = get_object_or_404(seat.campaign.screens, key=key)
    pairing.set_shows_invite(seat, screen, request.POST.get("shown") == "yes")
    return done(request, _list_address(seat))
