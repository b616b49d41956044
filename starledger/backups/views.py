from django.db import connection
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from campaign.decorators import long_job, signed_in_user
from campaign.downloads import download_file
from campaign.exceptions import NotAllowed
from starledger.backups import downloads


def _require_owner(request: HttpRequest) -> None:
    if not signed_in_user(request).is_owner:
        raise NotAllowed("Only the server's owner can do that.")


def backups(request: HttpRequest) -> HttpResponse:
    _require_owner(request)
    context = {
        "asked_for": downloads.last_made(downloads.MARK),
        "daily": downloads.last_made("backups/daily-*"),
        "on_postgres": connection.vendor == "postgresql",
    }
    return render(request, "backups/page.html", context)


@long_job
def download(request: HttpRequest) -> StreamingHttpResponse:
    _require_owner(request)
    file, name = downloads.make()
    return download_file(request, name, file)
