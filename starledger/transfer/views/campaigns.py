from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign.decorators import long_job, master_page, signed_in_user
from campaign.downloads import download
from campaign.exceptions import Gone, NotAllowed
from campaign.models import Campaign
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, is_htmx, posted
from starledger.transfer import files, importing
from starledger.transfer.exporting import export_campaign
from starledger.transfer.forms import UploadForm
from starledger.transfer.models import Import

# Up to this size an import takes a moment, and needs no page of progress.
SMALL_FILE = files.MEGABYTE // 2


@long_job
@master_page
def export(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    name = files.CAMPAIGN.file_name(seat.campaign.name)
    return download(request, name, "application/json", export_campaign(seat.campaign))


@long_job
def upload(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if not user.may_create_campaigns:
        raise NotAllowed("Only accounts that the server's owner has chosen can import campaigns.")

    def save(form: UploadForm) -> HttpResponse:
        file = form.cleaned_data["file"]
        if file.size <= SMALL_FILE:
            return redirect(_people_of(importing.import_campaign(user, file)))
        return redirect(importing.import_in_background(user, file))

    form = UploadForm(posted(request), request.FILES or None)
    running = Import.objects.running().filter(owner=user).first()
    limit = files.CAMPAIGN.max_size // files.MEGABYTE
    return form_view(request, form, save, template="transfer/import.html", running=running, limit=limit)


def progress(request: HttpRequest, key: str) -> HttpResponse:
    job = Import.objects.filter(key=key, owner=signed_in_user(request)).first()
    if job is None:
        raise Gone("An import's report is kept for a day. If it succeeded, the campaign is under Your campaigns.")
    if job.finished and job.campaign:
        return done(request, _people_of(job.campaign))
    if is_htmx(request):
        return done(request, request.path) if job.failure else render(request, "transfer/meter.html", {"job": job})
    return render(request, "transfer/progress.html", {"job": job})


def _people_of(campaign: Campaign) -> str:
    """Where the game master hands the seats back to the players."""
    return reverse("people", args=[campaign.key])
