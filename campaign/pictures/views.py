from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render

from campaign.decorators import action, live, long_job, master_action, master_page, page
from campaign.exceptions import Gone, Refused
from campaign.notes.permissions import notes_for
from campaign.pictures import encoding, services, showing, storing
from campaign.pictures.places import PLACES
from campaign.pictures.serving import picture_response
from campaign.seats.models import Seat
from campaign.shortcuts import done, live_page, page_number

SHOWN_PER_PAGE = 24


def _holder(seat: Seat, place: str, key: str) -> Any:
    if place not in PLACES:
        raise Http404
    return get_object_or_404(PLACES[place].changeable_by(seat), key=key)


def _uploaded(request: HttpRequest, *, small: bool = False) -> encoding.Encoded:
    file = request.FILES.get("picture")
    if file is None:
        raise Refused("Choose a picture first.")
    return encoding.encode(file.read(encoding.MAX_BYTES + 1), small=small)


@page
def picture(request: HttpRequest, seat: Seat, digest: str, size: str) -> HttpResponse:
    return picture_response(request, seat.campaign, seat, digest, size)


@page
def manage(request: HttpRequest, seat: Seat, place: str, key: str) -> HttpResponse:
    holder, label = _holder(seat, place, key), PLACES[place].label
    title = str(holder) if place == "attachment" else f"{label} of {holder}"
    return render(request, "pictures/manage.html", {"holder": holder, "place": place, "label": label, "title": title})


@long_job
@action
def upload(request: HttpRequest, seat: Seat, place: str, key: str) -> HttpResponse:
    holder = _holder(seat, place, key)
    services.set_picture(seat, holder, _uploaded(request, small=PLACES[place].is_small))
    return done(request)


@action
def remove(request: HttpRequest, seat: Seat, place: str, key: str) -> HttpResponse:
    services.set_picture(seat, _holder(seat, place, key), None)
    return done(request)


@action
def bring_back(request: HttpRequest, seat: Seat, place: str, key: str) -> HttpResponse:
    services.bring_back(seat, _holder(seat, place, key), request.POST.get("digest", ""))
    return done(request)


@long_job
@action
def add_to_note(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """As its portrait, at the end of its text, or for an open editor to embed where the caret is."""
    note = get_object_or_404(notes_for(seat), key=key, removed=False)
    encoded, use = _uploaded(request), request.GET.get("as")
    # Not the file's own name, which could tell readers what the picture does not.
    name = f"picture-{encoded.digest[:10]}.webp"
    if use == "editor":
        services.attach(seat, note, name, encoded)
        return JsonResponse({"embed": f"![[{name}]]"})
    if use == "portrait":
        services.attach(seat, note, "", encoded)
    else:
        services.append(seat, note, name, encoded)
    return done(request)


@master_page
@live
def showings(request: HttpRequest, seat: Seat) -> HttpResponse:
    shown, number = showing.ever_shown(seat.campaign), page_number(request)
    start = number * SHOWN_PER_PAGE
    context = {
        "shown": shown[start : start + SHOWN_PER_PAGE],
        "next_page": number + 1 if len(shown) > start + SHOWN_PER_PAGE else None,
        "used": storing.bytes_used(seat.campaign),
        "room": storing.MAX_TOTAL,
    }
    return live_page(request, seat, "pictures/showings.html", context)


@long_job
@master_action
def upload_and_show(request: HttpRequest, seat: Seat) -> HttpResponse:
    showing.show_upload(seat, _uploaded(request))
    return done(request)


@master_action
def show_picture(request: HttpRequest, seat: Seat, digest: str) -> HttpResponse:
    showing.show_picture(seat, digest)
    return done(request)


@master_action
def show_note(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    showing.show_note(seat, get_object_or_404(notes_for(seat), key=key))
    return done(request)


@master_action
def take_down(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    shown = seat.campaign.showings.filter(key=key).first()
    if shown is None:
        raise Gone("That has been taken back already.")
    showing.take_down(seat, shown, forget="forget" in request.POST)
    return done(request)
