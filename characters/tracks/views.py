from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.decorators import master_action, master_page
from campaign.forms import changes_in
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, posted, valid
from characters.tracks import services
from characters.tracks.forms import EditTrackForm, MoveForm, NewTrackForm
from characters.tracks.models import Track


def _track(seat: Seat, key: str) -> Track:
    return get_object_or_404(seat.campaign.tracks, key=key)


@master_page
def new(request: HttpRequest, seat: Seat) -> HttpResponse:
    def save(form: NewTrackForm) -> None:
        values = form.cleaned_data
        services.put(seat, values["name"], values["steps"], form.changed_markers, is_open=values["is_open"])

    form = NewTrackForm(posted(request))
    return form_view(request, form, save, template="tracks/form.html", title="New track", button="Put it on the table")


@master_page
def edit(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    track = _track(seat, key)

    def save(form: EditTrackForm) -> None:
        if changed := changes_in(form):
            services.edit(seat, track, changed.get("name", ""), changed.get("steps", 0), form.changed_markers)

    form = EditTrackForm(posted(request), track)
    return form_view(request, form, save, template="tracks/form.html", title=f"Edit {track}", track=track)


@master_action
def move(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    track, values = _track(seat, key), valid(MoveForm(request.POST))
    services.move(seat, track, values["marker"], values["by"])
    return done(request)


@master_action
def reveal(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.reveal(seat, _track(seat, key))
    return done(request)


@master_action
def remove(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.remove(seat, _track(seat, key))
    return done(request)
