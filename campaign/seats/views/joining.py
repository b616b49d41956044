"""The pages that a stranger can reach with an invite or a one-use link."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from campaign.accounts import links
from campaign.accounts import services as accounts
from campaign.accounts.forms import OwnerForm
from campaign.accounts.models import OneUseLink, User
from campaign.accounts.views import start_session
from campaign.decorators import signed_in_user
from campaign.exceptions import Refused
from campaign.models import Campaign
from campaign.seats import services
from campaign.seats.forms import ClaimForm, NameForm
from campaign.seats.models import Seat, SeatClaim
from campaign.seats.moved_seats import opened_by_password, remember_password_proved
from campaign.shortcuts import done, form_view, is_htmx, posted


class DeadLink(Refused):
    status = 404


def _visitor(request: HttpRequest) -> User | None:
    return signed_in_user(request) if request.user.is_authenticated else None


def _address(request: HttpRequest) -> str:
    return request.META.get("REMOTE_ADDR", "")


def _invited_to(request: HttpRequest, code: str) -> Campaign:
    links.check_guessing(_address(request))
    campaign = Campaign.objects.filter(invite_code=code, deleted_at=None).first()
    if campaign is None:
        links.record_wrong_guess(_address(request))
    if campaign is None or not (campaign.invite_open or _is_seated(request, campaign)):
        raise DeadLink("This invite is closed or has been replaced. Ask your game master for the new one.")
    return campaign


def _is_seated(request: HttpRequest, campaign: Campaign) -> bool:
    user = _visitor(request)
    holds_one = user is not None and campaign.seats.filter(user=user).exists()
    return holds_one or opened_by_password(request).filter(campaign=campaign).exists()


@login_not_required
def join(request: HttpRequest, code: str) -> HttpResponse:
    campaign, user = _invited_to(request, code), _visitor(request)
    if _is_seated(request, campaign):
        return redirect(campaign)

    def save(form: NameForm) -> None:
        seat = services.join(campaign, user, form.cleaned_data["name"])
        assert seat.user
        start_session(request, seat.user)

    form = NameForm(posted(request), initial={"name": user and user.name})
    context: dict[str, Any] = {"invited_to": campaign, "game": campaign.game}
    return form_view(request, form, save, template="seats/join.html", then=campaign.get_absolute_url(), **context)


@login_not_required
def claim(request: HttpRequest, code: str) -> HttpResponse:
    campaign = _invited_to(request, code)

    def save(form: ClaimForm) -> HttpResponse:
        made = services.claim_seat(campaign, _visitor(request), form.cleaned_data["seat"])
        start_session(request, made.user)
        request.session["claimed"] = campaign.pk
        return redirect("claim_wait")

    game = campaign.game
    intro = f"The {game.master} approves with one tap. Your old device loses the seat; a password of yours keeps it."
    form = ClaimForm(posted(request), campaign)
    return form_view(
        request,
        form,
        save,
        template="seats/claim.html",
        title="I already play here",
        intro=intro,
        button="Ask for my seat",
        game=game,
    )


def claim_wait(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    campaign = Campaign.objects.filter(pk=request.session.get("claimed", 0)).first()
    if campaign is None:
        return redirect("home")
    if Seat.objects.filter(campaign=campaign, user=user).exists():
        return done(request, campaign.get_absolute_url()) if is_htmx(request) else redirect(campaign)
    waiting = SeatClaim.objects.filter(user=user, seat__campaign=campaign, expires_at__gt=timezone.now()).first()
    if is_htmx(request):
        return done(request, "" if waiting else request.path)
    return render(request, "seats/wait.html", {"claim": waiting, "game": campaign.game})


@login_not_required
def use_link(request: HttpRequest, token: str) -> HttpResponse:
    """Chat apps open links to preview them, so only the POST behind Continue spends one."""
    links.check_guessing(_address(request))
    link = links.find_link(token)
    if link is None:
        links.record_wrong_guess(_address(request))
        raise DeadLink(links.SPENT)
    if link.purpose == links.Purpose.OWNER:
        return _become_owner(request, link)
    form = forms.Form(posted(request))
    return form_view(
        request,
        form,
        lambda _: _follow(request, link),
        template="seats/link.html",
        then=link.destination,
        link=link,
    )


def _follow(request: HttpRequest, link: OneUseLink) -> None:
    with transaction.atomic():
        if link.user:
            links.spend(link)
        user = link.user or services.take_seat_by_link(link, _visitor(request))
    start_session(request, user)
    if link.purpose == links.Purpose.RECOVERY:
        request.session["recovered"] = True
        remember_password_proved(request)


def _become_owner(request: HttpRequest, link: OneUseLink) -> HttpResponse:
    return form_view(
        request,
        OwnerForm(posted(request)),
        lambda form: start_session(request, accounts.create_owner(link, **form.cleaned_data)),
        then=reverse("new_campaign"),
        title="Welcome to Starledger",
        intro="Make the account that owns this server. Your players will need none.",
        button="Continue",
    )
