from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign.decorators import action, live, long_job, master_action, page
from campaign.downloads import download
from campaign.exceptions import Gone
from campaign.feed.audiences import entries_for
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, live_page, posted
from characters.lookups import sheet_for
from characters.rulebook import rulebook
from characters.sheets.models import Character
from starledger.transfer import character_imports, files, sheet_file
from starledger.transfer.forms import UploadForm
from starledger.transfer.models import Arrival


def _waiting_for(seat: Seat) -> QuerySet[Arrival]:
    waiting = Arrival.objects.filter(seat__campaign=seat.campaign).select_related("seat")
    return waiting if seat.is_master else waiting.filter(seat=seat)


def _arrival(seat: Seat, key: str) -> Arrival:
    """Once a request is settled, its key passes to the new character, or to the entry that dismissed it."""
    if arrival := _waiting_for(seat).filter(key=key).first():
        return arrival
    if _is_approved(seat, key):
        raise Gone(f"{sheet_for(seat, key)} has been approved already, and has joined the campaign.")
    dismissal = entries_for(seat).filter(key=key, kind="notice", recipient__isnull=False).first()
    if dismissal is None:
        raise Gone("No character is waiting here. The request has been answered or withdrawn, or was never made.")
    if dismissal.author_id == dismissal.recipient_id:
        raise Gone("The request to bring this character has been withdrawn.")
    raise Gone(f"The {seat.campaign.game.master} declined the request to bring this character.")


def _is_approved(seat: Seat, key: str) -> bool:
    return Character.objects.filter(campaign=seat.campaign_id, key=key).exists()


@long_job
@page
def export(request: HttpRequest, seat: Seat, key: str) -> StreamingHttpResponse:
    sheet = sheet_for(seat, key)
    return download(request, files.CHARACTER.file_name(sheet.name), "application/json", sheet_file.export_sheet(sheet))


@page
def move(request: HttpRequest, seat: Seat) -> HttpResponse:
    def save(form: UploadForm) -> HttpResponse:
        character_imports.offer(seat, sheet_file.read_rows(form.cleaned_data["file"]))
        newest = seat.arrivals.last()
        return done(request, reverse("arrival", args=[seat.campaign.key, newest.key]) if newest else request.path)

    sheets = rulebook(seat.campaign).sheets(seat.campaign)
    own = sheets if seat.is_master else sheets.filter(player=seat)
    form = UploadForm(posted(request), request.FILES or None)
    return form_view(request, form, save, template="transfer/move.html", sheets=own, waiting=_waiting_for(seat))


@page
@live
def review(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    if _is_approved(seat, key):
        return redirect(sheet_for(seat, key))
    arrival = _arrival(seat, key)
    found = sheet_file.understand(seat.campaign, arrival.rows)
    known = sheet_file.trainable_codes(seat.campaign)
    trained = {code: each for code, each in found.skills.items() if sheet_file.is_trained(each)}
    brought = [*found.holdings, *(row for each in found.owned for row in (each.sheet, *each.holdings))]
    context = {
        "skills": [each for code, each in trained.items() if code in known],
        "left_behind": [each for code, each in trained.items() if code not in known],
        "arrival": arrival,
        "found": found,
        "facts": sheet_file.described(found.sheet),
        "holdings": [(each, sheet_file.described(each)) for each in brought],
        "has_namesake": seat.is_master and seat.campaign.figures.filter(name=arrival.name).exists(),
    }
    # Whoever waits is taken to the character as soon as it is approved.
    if not seat.is_master:
        return live_page(request, seat, "transfer/arrival.html", context)
    return render(request, "transfer/arrival.html", context)


@master_action
def approve(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry = character_imports.approve(seat, _arrival(seat, key))
    assert entry.figure
    return done(request, reverse("sheet", args=[seat.campaign.key, entry.figure.key]))


@action
def dismiss(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    character_imports.dismiss(seat, _arrival(seat, key))
    return done(request, reverse("move_character", args=[seat.campaign.key]))
