from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.decorators import long_job, master_action, master_page
from campaign.exceptions import Refused
from campaign.forms import changes_in, edit_only_changes
from campaign.models import Adventure
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, posted
from characters.adventures.services.sessions import at_the_table, party
from characters.encounters import forecasts, forms
from characters.encounters.models import Encounter, Loot, Member, Parcel
from characters.encounters.services import parcels, preparing, starting
from characters.figure_kinds import in_play
from characters.initiative import ordering
from characters.initiative.forms import MethodForm
from characters.library.kinds import GEAR
from characters.library.models import LibraryOpponent
from characters.library.picking import pick_view
from characters.planning.coming import said
from characters.rulebook import rulebook


def _prepared(seat: Seat, model: Any, key: str) -> Any:
    return get_object_or_404(model, adventure__campaign=seat.campaign, key=key)


def _member(seat: Seat, key: str) -> Member:
    return get_object_or_404(Member, encounter__adventure__campaign=seat.campaign, key=key)


@master_page
def new(request: HttpRequest, seat: Seat, key: str, model: Any) -> HttpResponse:
    adventure = get_object_or_404(Adventure.objects.visible_to(seat), key=key)
    return form_view(
        request,
        forms.NameForm(posted(request)),
        lambda form: preparing.create(seat, model(adventure=adventure, **form.cleaned_data)),
        title=f"New {model._meta.verbose_name}",
        button="Add",
    )


@master_page
def edit(request: HttpRequest, seat: Seat, key: str, model: Any) -> HttpResponse:
    row = _prepared(seat, model, key)
    return form_view(
        request,
        forms.NameForm(posted(request), initial={"name": row.name}),
        lambda form: preparing.rename(seat, row, form.cleaned_data["name"]),
        template="encounters/edit.html",
        title=row.name,
        row=row,
        removal=f"remove_{model._meta.model_name}",
    )


@master_action
def remove(request: HttpRequest, seat: Seat, key: str, model: Any) -> HttpResponse:
    preparing.set_removed(seat, _prepared(seat, model, key), request.POST.get("removed") != "no")
    return done(request)


@master_page
def pick_member(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    encounter = _prepared(seat, Encounter, key)

    def save(form: forms.PickMemberForm) -> None:
        data = form.cleaned_data
        preparing.add_member(seat, encounter, data["item"], data["count"], data["hidden"])

    form = forms.PickMemberForm(posted(request), LibraryOpponent.objects.filter(campaign=seat.campaign))
    context = {"title": f"Add to {encounter}", "encounter": encounter}
    return pick_view(request, seat, form, save, template="encounters/pick_member.html", **context)


@master_page
def type_member(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    encounter = _prepared(seat, Encounter, key)

    def save(form: forms.NewMemberForm) -> None:
        data = form.cleaned_data
        preparing.add_new_opponent(seat, encounter, form.values(), data["count"], data["hidden"])

    form = forms.NewMemberForm(posted(request), rulebook(seat.campaign))
    title, intro = f"Add to {encounter}", "It is kept in the library too."
    return form_view(request, form, save, template="library/item.html", title=title, intro=intro, button="Add")


@master_page
def edit_member(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    member = _member(seat, key)
    form = forms.MemberForm(posted(request), initial={"count": member.count, "hidden": member.hidden})
    edit_only_changes(form)
    return form_view(
        request,
        form,
        lambda form: preparing.change_member(seat, member, changes_in(form)),
        template="encounters/edit.html",
        title=f"{member.opponent} in {member.encounter}",
        row=member,
        removal="remove_member",
    )


@master_action
def remove_member(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    preparing.take_out(seat, _member(seat, key))
    return done(request)


@master_action
def start(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    starting.start(seat, _prepared(seat, Encounter, key), after=request.POST.get("after", ""))
    return done(request)


@long_job
@master_page
def forecast(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    encounter = _prepared(seat, Encounter, key)
    campaign, everyone = seat.campaign, at_the_table(seat.campaign)
    coming = [] if campaign.running_session_id else list(party(campaign).filter(said("yes", campaign)))
    only_coming = bool(coming) and "coming" in request.GET
    context: dict[str, Any] = {"encounter": encounter, "only_coming": only_coming}
    if len(coming) < len(everyone):
        context["coming"] = coming
    try:
        context["outlook"] = forecasts.forecast(campaign, encounter, coming if only_coming else everyone)
    except Refused as refused:
        context["reason"] = str(refused)
    return render(request, "encounters/forecast.html", context)


@master_page
def order_method(request: HttpRequest, seat: Seat) -> HttpResponse:
    return form_view(
        request,
        MethodForm(posted(request), initial={"method": ordering.method_of(seat.campaign)}),
        lambda form: ordering.choose(seat, form.cleaned_data["method"]),
        title="How fights are ordered",
        intro=f"By hand, an encounter starts with the party first. {rulebook(seat.campaign).tactics.order_ruling}",
    )


@master_page
def pick_loot(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    parcel = _prepared(seat, Parcel, key)

    def save(form: forms.PickLootForm) -> None:
        data = form.cleaned_data
        preparing.add_loot(seat, Loot(parcel=parcel, gear=data["item"], quantity=data["quantity"]))

    form = forms.PickLootForm(posted(request), GEAR.rows(seat.campaign))
    context = {"title": f"Add to {parcel}", "parcel": parcel}
    return pick_view(request, seat, form, save, template="encounters/pick_loot.html", **context)


@master_page
def type_loot(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    parcel = _prepared(seat, Parcel, key)
    return form_view(
        request,
        forms.TypedLootForm(posted(request)),
        lambda form: preparing.add_loot(seat, Loot(parcel=parcel, **form.cleaned_data)),
        title=f"Add to {parcel}",
        button="Add",
    )


@master_page
def add_money(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    parcel, money = _prepared(seat, Parcel, key), rulebook(seat.campaign).money
    if not money:
        raise Http404
    return form_view(
        request,
        forms.QuantityForm(posted(request), initial={"quantity": None}),
        lambda form: preparing.add_loot(seat, Loot(parcel=parcel, is_money=True, name=money, **form.cleaned_data)),
        title=f"{money} for {parcel}",
        button="Add",
    )


@master_action
def remove_loot(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    preparing.take_out(seat, get_object_or_404(Loot, parcel__adventure__campaign=seat.campaign, key=key))
    return done(request)


@master_page
def give(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    parcel = _prepared(seat, Parcel, key)
    # A form that was sent may name what has gone since. The service says so.
    loot = list(parcel.loot.select_related("gear")) if posted(request) else parcels.ungiven(parcel)
    return form_view(
        request,
        forms.GiveForm(posted(request), loot, in_play(seat.campaign, carries=True, is_foe=False)),
        lambda form: parcels.give(seat, parcel, form.cleaned_data["loot"], form.cleaned_data["receiver"]),
        title=f"Give {parcel}",
        intro="What you untick stays in the parcel, and stays secret.",
        button="Give",
    )
