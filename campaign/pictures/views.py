from django.http import HttpRequest, HttpResponse

from campaign.decorators import page
from campaign.pictures.serving import picture_response
from campaign.seats.models import Seat


@page
def picture(request: HttpRequest, seat: Seat, digest: str, size: str) -> HttpResponse:
    return picture_response(request, seat.campaign, seat, digest, size)
