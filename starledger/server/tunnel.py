"""With `serve --tunnel`, tells the tunnel's requests, which are https, from the house network's, which are not."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.http.request import split_domain_port
from django.utils.deprecation import MiddlewareMixin

from campaign.addresses import is_loopback, tunnel_origin

UNKNOWN = "Starledger does not know this address. If it is the tunnel's, the server's owner can enter it under People."
# Shared by all whom the tunnel does not name, so that their wrong guesses never lock the laptop itself out.
UNNAMED_CLIENT = "0.0.0.0"


class TunnelMiddleware(MiddlewareMixin):
    """uvicorn leaves forwarded headers alone in this mode, so REMOTE_ADDR is who really connected."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        host, origin = request.get_host().lower(), tunnel_origin()
        from_here = request.META.get("REMOTE_ADDR") == "127.0.0.1"
        if f"https://{host}".removesuffix(":443") == origin:
            if not from_here:
                return _unknown()
            if request.headers.get("X-Forwarded-Proto") == "http":
                return HttpResponseRedirect(origin + request.get_full_path())
            request.META[settings.TUNNEL_MARK] = "https"
            request.META["REMOTE_ADDR"] = _client(request)
            return None
        if from_here and ("X-Forwarded-For" in request.headers or "X-Forwarded-Proto" in request.headers):
            return _unknown()
        return None if settings.ON_LAN or is_loopback(split_domain_port(host)[0]) else _unknown()

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if request.is_secure():
            response.setdefault("Cross-Origin-Opener-Policy", "same-origin")
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response


def _client(request: HttpRequest) -> str:
    """The last in the list is the tunnel's own word. Any before it are the client's."""
    try:
        return str(ipaddress.ip_address(request.headers.get("X-Forwarded-For", "").split(",")[-1].strip()))
    except ValueError:
        return UNNAMED_CLIENT


def _unknown() -> HttpResponse:
    return HttpResponse(UNKNOWN, content_type="text/plain; charset=utf-8", status=400)
