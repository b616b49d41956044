from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from campaign.decorators import action, long_job, master_page, page
from campaign.downloads import download, file_name
from campaign.seats.everyone import everyone
from campaign.seats.models import Seat
from campaign.shortcuts import done, is_htmx
from starledger.take_home import offer
from starledger.take_home.document import Document


def _file(request: HttpRequest, reader: Seat) -> HttpResponseBase:
    name = file_name(f"{reader.campaign} {reader} {timezone.localdate()}", "html")
    return download(request, name, "text/html; charset=utf-8", Document(reader).chunks())


def _players(seat: Seat) -> QuerySet[Seat]:
    return seat.campaign.seats.current()


@long_job
@page
def take_home(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    return _file(request, seat)


@long_job
@master_page
def for_table(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    return _file(request, everyone(seat.campaign))


@long_job
@master_page
def for_player(request: HttpRequest, seat: Seat, key: str) -> HttpResponseBase:
    return _file(request, get_object_or_404(_players(seat), key=key))


@master_page
def choose(request: HttpRequest, seat: Seat) -> HttpResponse:
    players = [each for each in _players(seat) if not each.is_master]
    return render(request, "take_home/choose.html", {"players": players})


@action
def close_offer(request: HttpRequest, seat: Seat) -> HttpResponse:
    offer.close(request, seat)
    # htmx takes the prompt away only for an answer that has a body, even an empty one.
    return HttpResponse() if is_htmx(request) else done(request)
