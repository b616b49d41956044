from typing import Any

from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign.access import master_page, page, signed_in_user
from campaign.errors import NotAllowed
from campaign.forms.campaigns import NewCampaignForm, SettingsForm
from campaign.models import Campaign, Seat
from campaign.services import campaigns
from campaign.web import done, form_view, posted


def home(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    seats = list(Seat.objects.held_by(user).order_by("-campaign__created_at"))
    if len(seats) == 1 and not user.may_create_campaigns and "all" not in request.GET:
        return redirect(seats[0].campaign)
    return render(request, "campaign/home.html", {"seats": seats})


def new_campaign(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if not user.may_create_campaigns:
        raise NotAllowed("Only accounts that the server's owner has chosen can create campaigns.")

    def save(form: NewCampaignForm) -> HttpResponse:
        data = form.cleaned_data
        seat = campaigns.create_campaign(
            user, data["name"], data["game_slug"], data["time_zone"], form.chosen_options()
        )
        return done(request, reverse("people", args=[seat.campaign.key]))

    return form_view(request, NewCampaignForm(posted(request)), save, title="New campaign", button="Create campaign")


def _settings_forms(seat: Seat, data: Any = None) -> list[ModelForm]:
    # A copy of its own, or the page's header would show a name that was refused.
    campaign = Campaign.objects.get(pk=seat.campaign_id)
    return [SettingsForm(data, instance=campaign), *campaign.game.settings_forms(campaign, data)]


@master_page
def settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    forms = _settings_forms(seat, posted(request))
    if request.method == "POST" and all([form.is_valid() for form in forms]):  # noqa: C419
        campaigns.change_settings(seat, forms)
        return done(request, f"{request.path}?saved")
    status = 422 if request.method == "POST" else 200
    return render(request, "campaign/settings.html", {"forms": forms}, status=status)


@page
def rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    chosen = [
        (field.label, campaigns.shown_value(form, field.name)) for form in _settings_forms(seat) for field in form
    ]
    return render(request, "campaign/rules.html", {"chosen_settings": chosen})


@page
def menu(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "campaign/menu.html")
