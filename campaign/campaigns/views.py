from typing import Any

from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.campaigns import archiving, services
from campaign.campaigns.forms import SETTINGS_SECTIONS, NewCampaignForm, SettingsForm
from campaign.decorators import master_action, master_page, page, signed_in_user
from campaign.exceptions import NotAllowed
from campaign.forms import merge_changes
from campaign.menus import menu_for
from campaign.models import Campaign
from campaign.seats.models import Seat
from campaign.seats.moved_seats import opened_by_password
from campaign.shortcuts import done, form_view, posted


def home(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    newest_first = (Seat.objects.held_by(user) | opened_by_password(request)).order_by("-campaign_id")
    seats = sorted(newest_first, key=lambda seat: bool(seat.campaign.archived_at))
    if len(seats) == 1 and not user.may_create_campaigns and "all" not in request.GET:
        return redirect(seats[0].campaign)
    return render(request, "campaigns/home.html", {"seats": seats, "deleted": Seat.objects.restorable_by(user)})


def new_campaign(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if not user.may_create_campaigns:
        raise NotAllowed("Only accounts that the server's owner has chosen can create campaigns.")

    def save(form: NewCampaignForm) -> HttpResponse:
        data = form.cleaned_data
        seat = services.create_campaign(user, data["name"], data["game_slug"], data["time_zone"], form.chosen_options())
        return done(request, seat.campaign.game.first_page(seat.campaign, form.chosen_options()))

    form = NewCampaignForm(posted(request))
    return form_view(request, form, save, template="campaigns/new.html", title="New campaign", button="Create campaign")


def _settings_forms(seat: Seat, data: Any = None) -> list[ModelForm]:
    # A copy of its own, or the page's header would show a name that was refused.
    campaign = Campaign.objects.get(pk=seat.campaign_id)
    forms = [SettingsForm(data, instance=campaign), *campaign.game.settings_forms(campaign, data)]
    for form in forms:
        merge_changes(form)
    return forms


@master_page
def settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    forms = _settings_forms(seat, posted(request))
    sections = [section(seat, posted(request)) for section in SETTINGS_SECTIONS.values()]
    if request.method == "POST" and all([form.is_valid() for form in (*forms, *sections)]):  # noqa: C419
        services.change_settings(seat, forms)
        for section in sections:
            section.save()
        return done(request, f"{request.path}?saved")
    status = 422 if request.method == "POST" else 200
    return render(request, "campaigns/settings.html", {"forms": [*forms, *sections]}, status=status)


@master_action
def archive(request: HttpRequest, seat: Seat) -> HttpResponse:
    archiving.set_archived(seat, request.POST.get("archived") != "no")
    return done(request, reverse("settings", args=[seat.campaign.key]))


@master_action
def delete(request: HttpRequest, seat: Seat) -> HttpResponse:
    archiving.delete(seat)
    return done(request, f"{reverse('home')}?all")


@require_POST
def bring_back(request: HttpRequest, key: str) -> HttpResponse:
    seat = get_object_or_404(Seat.objects.restorable_by(signed_in_user(request)), campaign__key=key)
    archiving.bring_back(seat)
    return done(request, seat.campaign.get_absolute_url())


@page
def rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    chosen = [(field.label, services.shown_value(form, field.name)) for form in _settings_forms(seat) for field in form]
    return render(request, "campaigns/rules.html", {"chosen_settings": chosen})


@page
def menu(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "campaigns/menu.html", {"sections": menu_for(seat)})


@page
def frame(request: HttpRequest, seat: Seat) -> HttpResponse:
    """What surrounds every page. One that is not live fetches this in place of itself, which may be costly."""
    return render(request, "campaign/layout.html")
