import sys

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from campaign import outages
from campaign.shortcuts import is_htmx, refusal


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = "The server does not answer to this address. Its host can allow it with --lan or STARLEDGER_URL."
    else:
        message = "That request was too large or could not be read, so nothing was changed."
    return _without_database(request, message, 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, "You are not allowed to do that.", 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """A secret gets the same words as a wrong address. Where the cause may be told, a view raises `Gone`."""
    if hasattr(request, "seat"):
        message = "This campaign has nothing at that address for you. It is mistyped, or no longer in use."
    else:
        message = "There is nothing at that address for you. Check it, sign in again, or join by an invite."
    return refusal(request, message, 404)


def stale_page(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "That page was out of date, so nothing was changed. Go back, reload it and try again."
    return refusal(request, message + " Starledger needs cookies to be allowed.", 403)


def server_error(request: HttpRequest) -> HttpResponse:
    if outage := outages.describe(sys.exception()):
        return _without_database(request, outage, 503)
    message = "Something went wrong on the server. Try again; if it keeps happening, the server's log says why."
    return _without_database(request, message, 500)


def _without_database(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if is_htmx(request):
        return refusal(request, message, status)
    return HttpResponse(render_to_string("error.html", {"message": message, "status": status}), status=status)


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok", content_type="text/plain")
