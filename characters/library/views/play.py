"""From the library onto the table, a sheet or the stash."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaign.decorators import master_page, page
from campaign.seats.models import Seat
from campaign.shortcuts import posted
from characters.library.bringing import Group, bring_out, give
from characters.library.forms import BringForm, PickGearForm
from characters.library.kinds import GEAR
from characters.library.models import LibraryOpponent
from characters.library.picking import pick_view
from characters.lookups import figure_for


@master_page
def bring(request: HttpRequest, seat: Seat) -> HttpResponse:
    def save(form: BringForm) -> None:
        data = form.cleaned_data
        bring_out(seat, [Group(data["item"], data["count"], hidden=not data["reveal"])])

    form = BringForm(posted(request), LibraryOpponent.objects.filter(campaign=seat.campaign))
    then = reverse("table", args=[seat.campaign.key]) if "to_table" in request.GET else ""
    empty = "The library has no opponents yet. Type or paste some under Library."
    return pick_view(request, seat, form, save, title="From the library", verb="Bring out", empty=empty, then=then)


@page
def pick_gear(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    figure = figure_for(seat, key)

    def save(form: PickGearForm) -> None:
        give(seat, form.cleaned_data["item"], figure, form.cleaned_data["quantity"])

    if seat.is_master:
        empty = "The library has no gear yet. Type or paste some under Library."
    else:
        empty = f"The {seat.campaign.game.master} has not opened any gear to pick. Add an item of your own instead."
    form = PickGearForm(posted(request), GEAR.offered_to(seat))
    return pick_view(request, seat, form, save, title=f"Pick gear for {figure}", empty=empty)
