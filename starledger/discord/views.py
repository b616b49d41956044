from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.decorators import master_action, master_page
from campaign.seats.models import Seat
from campaign.shortcuts import done
from starledger.discord import services
from starledger.discord.models import Webhook


def _status(request: HttpRequest, seat: Seat) -> HttpResponse:
    webhook = Webhook.objects.filter(campaign=seat.campaign_id).first()
    return render(request, "discord/status.html", {"webhook": webhook})


status = master_page(_status)


@master_action
def send_test(request: HttpRequest, seat: Seat) -> HttpResponse:
    services.ask_for_test(seat)
    return _status(request, seat)


@master_action
def disconnect(request: HttpRequest, seat: Seat) -> HttpResponse:
    services.disconnect(seat.campaign_id)
    return done(request, reverse("settings", args=[seat.campaign.key]))
