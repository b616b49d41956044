from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.access import action, master_action, master_page
from campaign.feed.audiences import entries_for
from campaign.forms.base import changes_in
from campaign.models import Audience, Entry, Figure, Seat
from campaign.web import done, form_view, posted, rolled, valid
from rolls.forms import AmendForm, AudienceForm, CostForm, FacesForm, LineForm, SwitchForm
from rolls.models import Answer, Request
from rolls.services import correcting, requests, rolling


def roll_entry(seat: Seat, key: str, *, with_stubs: bool = False) -> Entry:
    return get_object_or_404(entries_for(seat, with_stubs=with_stubs).select_related("roll"), key=key, kind="roll")


def request_answered(request: HttpRequest, figure: Figure) -> Request | None:
    """What a tap on the sheet answers. A header names it, as a retry must send the same form once it has gone."""
    if not (key := request.headers.get("X-Answers")):
        return None
    asked = get_object_or_404(Request, entry__key=key, answers__figure=figure)
    # Someone who has chosen to roll in secret is not answering in the open.
    return asked if request.POST.get("audience", "") in ("", Audience.EVERYONE, asked.audience) else None


@action
def type_line(request: HttpRequest, seat: Seat) -> HttpResponse:
    data = valid(LineForm(request.POST))
    # A sheet that has changed hands since the page was drawn no longer lends its name to the dice.
    figures = seat.campaign.figures.all() if seat.is_master else seat.figures.all()
    figure = figures.filter(key=data["figure"]).first() if data["figure"] else None
    return rolled(request, seat, rolling.type_line(seat, data["text"], data["audience"], figure))


@action
def repeat(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry = roll_entry(seat, key, with_stubs=True)
    return rolled(request, seat, rolling.repeat(seat, entry, **valid(AudienceForm(request.POST))))


@action
def switch_die(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    correcting.switch_die(seat, roll_entry(seat, key), **valid(SwitchForm(request.POST)))
    return done(request)


@action
def reveal(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    correcting.reveal(seat, roll_entry(seat, key))
    return done(request)


@master_action
def void(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    correcting.set_void(seat, roll_entry(seat, key), request.POST.get("void") != "no")
    return done(request)


@master_page
def amend(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry = roll_entry(seat, key)
    return form_view(
        request,
        AmendForm(posted(request), entry.roll),
        lambda form: correcting.amend(seat, entry, **changes_in(form)),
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
        lambda form: correcting.note_cost(seat, entry, form.cleaned_data["cost"]),
        title="Success at a cost",
    )


@action
def answer(request: HttpRequest, seat: Seat, key: str, figure_key: str) -> HttpResponse:
    answers = Answer.objects.filter(figure__campaign=seat.campaign).select_related("request", "figure")
    own = answers if seat.is_master else answers.filter(figure__player=seat)
    asked = get_object_or_404(own, request__entry__key=key, figure__key=figure_key)
    return rolled(request, seat, requests.answer(seat, asked.request, asked.figure, **valid(FacesForm(request.POST))))


def _request(seat: Seat, key: str) -> Request:
    return get_object_or_404(Request, entry__campaign=seat.campaign, entry__key=key)


@master_action
def answer_for_the_missing(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    requests.answer_for_the_missing(seat, _request(seat, key), **valid(AudienceForm(request.POST)))
    return done(request)


@master_action
def cancel_request(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    requests.cancel(seat, _request(seat, key))
    return done(request)
