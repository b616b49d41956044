from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header

from campaign.decorators import action, live, master_action, master_page, page
from campaign.models import Campaign, Figure
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, live_page, posted
from characters.adventures.services.sessions import party
from characters.planning import services
from characters.planning.calendar_file import calendar_file
from characters.planning.coming import NO_DEVICE
from characters.planning.forms import PlanForm
from characters.planning.models import Plan


def _asked(campaign: Campaign) -> list[Seat | Figure]:
    players = campaign.seats.current().filter(is_master=False).select_related("reply")
    return [*players, *party(campaign).filter(NO_DEVICE, hidden=False).select_related("reply")]


@page
@live
def next_session(request: HttpRequest, seat: Seat) -> HttpResponse:
    plan = Plan.objects.filter(campaign=seat.campaign).first()
    return live_page(request, seat, "planning/page.html", {"plan": plan, "asked": _asked(seat.campaign)})


@master_page
def plan_session(request: HttpRequest, seat: Seat) -> HttpResponse:
    plan = Plan.objects.filter(campaign=seat.campaign).first()
    is_move = plan and plan.is_ahead
    return form_view(
        request,
        PlanForm(posted(request), seat.campaign, plan),
        lambda form: services.plan(seat, form.cleaned_data["starts_at"]),
        title="Move the next session" if is_move else "Plan the next session",
        intro="Everyone will be asked again." if is_move else "",
    )


@master_action
def cancel(request: HttpRequest, seat: Seat) -> HttpResponse:
    services.cancel(seat, request.POST.get("when", ""))
    return done(request)


@action
def reply(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    who = seat.campaign.seats.current().filter(key=key).first() or get_object_or_404(
        party(seat.campaign).filter(NO_DEVICE, hidden=False), key=key
    )
    services.reply(seat, who, request.POST.get("answer", ""), request.POST.get("when", ""))
    return done(request)


@page
def calendar(request: HttpRequest, seat: Seat) -> HttpResponse:
    return HttpResponse(
        calendar_file(get_object_or_404(Plan, campaign=seat.campaign)),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, "next-session.ics")},
    )
