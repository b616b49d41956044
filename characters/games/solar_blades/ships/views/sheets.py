from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaign.decorators import action, live, page
from campaign.forms import changes_in
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, live_page, posted, valid
from characters.games.solar_blades.ships import forms, pages
from characters.games.solar_blades.ships.models import Ship
from characters.games.solar_blades.ships.services import keeping
from characters.lookups import sheet_for


def ship_for(seat: Seat, key: str) -> Ship:
    found = get_object_or_404(Ship, campaign=seat.campaign_id, key=key)
    found.campaign = seat.campaign
    return found


@page
@live
def ships(request: HttpRequest, seat: Seat) -> HttpResponse:
    fleet = Ship.objects.filter(campaign=seat.campaign_id).order_by("-serving", "id")
    return live_page(request, seat, "ships/list.html", {"ships": fleet})


@page
@live
def ship(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return live_page(request, seat, "ships/page.html", pages.ship_page(seat, ship_for(seat, key)))


@page
def add(request: HttpRequest, seat: Seat) -> HttpResponse:
    def save(form: forms.NewShipForm) -> HttpResponse:
        made = keeping.add(seat, form.values(), form.first_weapon()).figure
        assert made
        return done(request, reverse("solar_blades:ship", args=[seat.campaign.key, made.key]))

    title, intro = "A ship for the crew", "Or any vehicle. The whole party can use and edit it."
    form = forms.NewShipForm(posted(request))
    return form_view(request, form, save, title=title, intro=intro, button="Add", compact=True)


@page
def edit(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    who = ship_for(seat, key)
    return form_view(
        request,
        forms.ShipForm(posted(request), who),
        lambda form: keeping.edit(seat, who, changes_in(form)),
        title=f"Edit {who}",
        intro="Type a new number, or a change such as +3 or -2.",
        compact=True,
    )


@page
def notes(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    who = ship_for(seat, key)
    return form_view(
        request,
        forms.NotesForm(posted(request), who),
        lambda form: keeping.edit(seat, who, {"notes": form.cleaned_data["notes"]}),
        title=f"Notes on {who}",
    )


@action
def set_serving(request: HttpRequest, seat: Seat, key: str, serving: bool, lost: bool = False) -> HttpResponse:
    keeping.set_serving(seat, ship_for(seat, key), serving, lost=lost)
    return done(request)


@action
def clear_fault(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    keeping.clear_fault(seat, ship_for(seat, key), valid(forms.FaultForm(request.POST))["fault"])
    return done(request)


@action
def take_station(request: HttpRequest, seat: Seat, key: str, hero_key: str) -> HttpResponse:
    keeping.take_station(seat, ship_for(seat, key), sheet_for(seat, hero_key), **valid(forms.PostForm(request.POST)))
    return done(request)


@action
def leave_station(request: HttpRequest, seat: Seat, key: str, hero_key: str) -> HttpResponse:
    keeping.leave_station(seat, ship_for(seat, key), sheet_for(seat, hero_key), **valid(forms.PostForm(request.POST)))
    return done(request)
