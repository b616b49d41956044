from django.db import connection
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from campaign.decorators import long_job, signed_in_user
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
@never_cache
def download(request: HttpRequest) -> FileResponse:
    _require_owner(request)
    file, name = downloads.make()
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/octet-stream")
