from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.decorators import action, master_action, master_page
from campaign.feed.audiences import entries_for
from campaign.feed.models import Entry
from campaign.forms import changes_in
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, posted, rolled, valid
from rolls.forms import AmendForm, AudienceForm, CostForm, LineForm, SwitchForm
from rolls.services import corrections, rolling


def roll_entry(seat: Seat, key: str, *, with_stubs: bool = False) -> Entry:
    return get_object_or_404(entries_for(seat, with_stubs=with_stubs).select_related("roll"), key=key, kind="roll")


@action
def type_line(request: HttpRequest, seat: Seat) -> HttpResponse:
    data = valid(LineForm(request.POST))
    # A sheet that has changed hands since the page was rendered is not named as the roller.
    figure = seat.figures_run().filter(key=data["figure"]).first() if data["figure"] else None
    return rolled(request, seat, rolling.type_line(seat, data["text"], data["audience"], figure))


@action
def repeat(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry = roll_entry(seat, key, with_stubs=True)
    return rolled(request, seat, rolling.repeat(seat, entry, **valid(AudienceForm(request.POST))))


@action
def switch_die(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    corrections.switch_die(seat, roll_entry(seat, key), **valid(SwitchForm(request.POST)))
    return done(request)


@action
def reveal(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    corrections.reveal(seat, roll_entry(seat, key))
    return done(request)


@master_action
def void(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    corrections.set_void(seat, roll_entry(seat, key), request.POST.get("void") != "no")
    return done(request)


@master_page
def amend(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry = roll_entry(seat, key)
    return form_view(
        request,
        AmendForm(posted(request), entry.roll),
        lambda form: corrections.amend(seat, entry, **changes_in(form)),
        title=f"Amend {entry.text}",
        intro="The faces stay as they fell, and both versions stay readable.",
        button="Amend",
    )


@master_page
def note_cost(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry = roll_entry(seat, key)
    return form_view(
        request,
        CostForm(posted(request), initial={"cost": entry.roll.cost}),
        lambda form: corrections.note_cost(seat, entry, form.cleaned_data["cost"]),
        title="Success at a cost",
    )
