import re
from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.db import DataError
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect, retarget

from campaign.exceptions import Refused
from campaign.feed.cards import card_of
from campaign.feed.undo import InTheWay
from campaign.shortcuts import is_htmx, refusal

UNSTORABLE = "That holds a character that cannot be stored, such as a NUL. Nothing was changed."
# PostgreSQL cannot hold a NUL, and neither database can hold half of a surrogate pair.
_UNSTORABLE_CHARACTER = re.compile("[\0\ud800-\udfff]")
_PATH_OF_URL = re.compile(r"https?://[^/]+(/[^?#]*)")


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if not is_htmx(request):
            return super().handle_no_permission(request, view_func)
        # htmx would follow a redirect and swap the sign-in page into a fragment.
        page = _PATH_OF_URL.match(request.headers.get("HX-Current-URL", ""))
        return HttpResponseClientRedirect(redirect_to_login(page[1] if page else "/").url)


class RefusalMiddleware:
    """Gives every refusal a message, and keeps private pages out of caches.

    It is sync-only and listed last, so that the whole chain runs without a thread hop per middleware.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "GET" and _is_unstorable(request):
            response = refusal(request, UNSTORABLE, Refused.status)
        else:
            response = self.get_response(request)
        if isinstance(response, HttpResponseNotAllowed):
            allowed = response["Allow"]
            response = refusal(request, "That address works only from its own button. Nothing was changed.", 405)
            response["Allow"] = allowed
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, InTheWay) and exception.entry:
            context = {"reason": exception.reason, "card": card_of(request.seat, exception.entry)}  # type: ignore[attr-defined]
            return retarget(render(request, "feed/in_the_way.html", context, status=exception.status), "#dialog")
        if isinstance(exception, Refused):
            return refusal(request, str(exception), exception.status)
        # A GET stores nothing, so it is let through: a search form can point at the field itself.
        if isinstance(exception, DataError | UnicodeEncodeError) and _is_unstorable(request):
            return refusal(request, UNSTORABLE, Refused.status)
        return None


def _is_unstorable(request: HttpRequest) -> bool:
    texts = [request.path]
    for name, values in (*request.GET.lists(), *request.POST.lists()):
        texts += [name, *values]
    return bool(_UNSTORABLE_CHARACTER.search("".join(texts)))
