from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaign.accounts.views import show_link
from campaign.addresses import choose_address, choose_tunnel, other_addresses, shared_link, tunnel_origin
from campaign.campaigns import services as campaigns
from campaign.decorators import live, master_action, master_page, page
from campaign.seats import services
from campaign.seats.forms import NameForm
from campaign.seats.models import Seat, SeatClaim
from campaign.shortcuts import done, form_view, live_page, posted


def _other(seat: Seat, key: str) -> Seat:
    return get_object_or_404(seat.campaign.seats.current(), key=key)


@master_page
@live
def people(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {
        **shared_link(request, reverse("join", args=[seat.campaign.invite_code]), for_the_room=True),
        "with_tunnel": settings.WITH_TUNNEL,
        "tunnel": tunnel_origin(),
        "other_addresses": other_addresses(request),
        "masters": seat.campaign.seats.filter(is_master=True).count(),
        "seats": seat.campaign.seats.current().select_related("account").prefetch_related("figures"),
    }
    return live_page(request, seat, "seats/people.html", context)


@master_action
def change_invite(request: HttpRequest, seat: Seat) -> HttpResponse:
    if "address" in request.POST:
        choose_address(request, request.POST["address"])
        return done(request, reverse("people", args=[seat.campaign.key]))
    if "tunnel" in request.POST:
        choose_tunnel(request, request.POST["tunnel"])
        return done(request, reverse("people", args=[seat.campaign.key]))
    if "open" in request.POST:
        campaigns.set_invite_open(seat, request.POST["open"] == "yes")
    else:
        campaigns.reset_invite(seat)
    return done(request)


@master_action
def answer_claim(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    claim = get_object_or_404(SeatClaim, key=key, seat__campaign=seat.campaign)
    services.answer_claim(seat, claim, approve=request.POST.get("approve") == "yes")
    return done(request)


@master_action
def seat_link(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    other = _other(seat, key)
    intro = f"Whoever opens it takes over {other}'s seat in this campaign. It works once, for 24 hours."
    if other.account_id or (other.user and other.user.has_usable_password()):
        intro += f" {other}'s user name and password will open the seat too, until you disconnect them under People."
    return show_link(request, services.make_seat_link(seat, other), f"{other}'s seat", intro)


@master_action
def disconnect_account(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.disconnect_account(seat, _other(seat, key))
    return done(request)


@master_action
def set_role(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    other = _other(seat, key)
    services.set_role(seat, other, is_master=request.POST.get("master") == "yes")
    return done(request, seat.campaign.get_absolute_url() if other == seat else "")


@master_action
def remove(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.remove_player(seat, _other(seat, key))
    return done(request)


@page
def rename(request: HttpRequest, seat: Seat) -> HttpResponse:
    return form_view(
        request,
        NameForm(posted(request), initial={"name": seat.name}),
        lambda form: services.rename(seat, form.cleaned_data["name"]) if form.has_changed() else None,
        then=seat.campaign.get_absolute_url(),
        title="Your name at this table",
    )
