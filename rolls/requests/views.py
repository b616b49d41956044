from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.decorators import action, master_action
from campaign.feed.models import Audience
from campaign.models import Figure
from campaign.seats.models import Seat
from campaign.shortcuts import done, rolled, valid
from rolls.forms import AnswerForm, AudienceForm
from rolls.requests import services
from rolls.requests.models import Answer, Request


def request_answered(request: HttpRequest, figure: Figure) -> Request | None:
    """The request that a roll answers. It is in a header, so that a retry's form data stays the same."""
    if not (key := request.headers.get("X-Answers")):
        return None
    asked = get_object_or_404(Request, entry__key=key, answers__figure=figure)
    # Someone who has chosen to roll in secret is not answering in the open.
    return asked if request.POST.get("audience", "") in ("", Audience.EVERYONE, asked.audience) else None


@action
def answer(request: HttpRequest, seat: Seat, key: str, figure_key: str) -> HttpResponse:
    answers = Answer.objects.filter(figure__campaign=seat.campaign).select_related("request", "figure")
    own = answers if seat.is_master else answers.filter(figure__player=seat)
    asked = get_object_or_404(own, request__entry__key=key, figure__key=figure_key)
    return rolled(request, seat, services.answer(seat, asked.request, asked.figure, **valid(AnswerForm(request.POST))))


def _request(seat: Seat, key: str) -> Request:
    return get_object_or_404(Request, entry__campaign=seat.campaign, entry__key=key)


@master_action
def answer_for_the_missing(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.answer_for_the_missing(seat, _request(seat, key), **valid(AudienceForm(request.POST)))
    return done(request)


@master_action
def cancel_request(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.cancel(seat, _request(seat, key))
    return done(request)
