from django.http import Http404, HttpRequest, HttpResponse

from campaign.decorators import action, live, master_page, page
from campaign.forms import changes_in
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, live_page, posted, rolled, valid
from characters.adventures.services.sessions import party
from characters.companions import forms, pages
from characters.companions.models import Companion, CompanionAttack
from characters.companions.services import keeping, rolling
from characters.library.kinds import OPPONENTS
from characters.library.picking import pick_view
from characters.lookups import figure_for, holding_for, sheet_for
from characters.sheets.views import sheet_context


def _companion_for(seat: Seat, key: str) -> Companion:
    companion = Companion.objects.filter(pk=figure_for(seat, key).pk).select_related("owner").first()
    if companion is None:
        raise Http404
    companion.campaign = seat.campaign
    return companion


@page
@live
def companion(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    who = _companion_for(seat, key)
    context = sheet_context(seat, who.owner.key, "sheet")
    belongings = {"owner": who, **pages.HELD.read(who)}
    return live_page(request, seat, "companions/page.html", context | {"who": who, "belongings": belongings})


@page
def add(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    owner = sheet_for(seat, key)
    return form_view(
        request,
        forms.NewCompanionForm(posted(request), seat.campaign),
        lambda form: keeping.add(seat, owner, form.values(), form.attacks()),
        template="companions/new.html",
        title=f"A companion for {owner}",
        owner=owner,
        button="Add",
        compact=True,
    )


@master_page
def add_from_library(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    owner = sheet_for(seat, key)
    return pick_view(
        request,
        seat,
        forms.FromLibraryForm(posted(request), OPPONENTS.rows(seat.campaign)),
        lambda form: keeping.add_from_library(seat, owner, form.cleaned_data["item"], form.cleaned_data["name"]),
        title=f"A companion for {owner}",
        intro="The players will see its numbers and its picture. Your notes stay in the library.",
    )


@page
def edit(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    who = _companion_for(seat, key)
    return form_view(
        request,
        forms.CompanionForm(posted(request), seat.campaign, who),
        lambda form: keeping.edit(seat, who, changes_in(form)),
        title=f"Edit {who}",
        intro="Type a new number, or a change such as +3 or -2.",
        compact=True,
    )


@action
def set_serving(request: HttpRequest, seat: Seat, key: str, serving: bool) -> HttpResponse:
    keeping.set_serving(seat, _companion_for(seat, key), serving)
    return done(request)


@master_page
def pass_on(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    who = _companion_for(seat, key)
    return form_view(
        request,
        forms.OwnerForm(posted(request), list(party(seat.campaign).exclude(pk=who.owner_id))),
        lambda form: keeping.pass_on(seat, who, form.cleaned_data["owner"]),
        title=f"Pass {who} on",
        button="Pass on",
    )


@action
def test(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    who, form = _companion_for(seat, key), forms.RollForm(request.POST)
    valid(form)
    return rolled(request, seat, rolling.test(seat, who, form.terms(), form.throw()))


@action
def attack(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    made_with, form = holding_for(seat, key, CompanionAttack), forms.TargetedRollForm(request.POST, seat.campaign)
    return rolled(request, seat, rolling.attack(seat, made_with, valid(form)["target"], form.terms(), form.throw()))
