"""The few shapes of response that views give."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from campaign.exceptions import NotAllowed, Refused
from campaign.feed.bursts import with_burst
from campaign.feed.cards import card_of, feed_entries, page_of
from campaign.feed.models import Entry
from campaign.seats.models import Seat

Form = TypeVar("Form", bound=BaseForm)


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def is_refresh(request: HttpRequest) -> bool:
    """An open page is fetching itself again, for its `data-live` parts alone."""
    return "X-Refresh" in request.headers


def page_context(request: HttpRequest) -> dict[str, Any]:
    seat: Seat | None = getattr(request, "seat", None)
    whole_page = "campaign/layout.html" if seat else "base.html"
    # A template that extends `layout` is a dialog when htmx asks for it, and a page otherwise.
    context: dict[str, Any] = {"layout": "dialog.html" if is_htmx(request) else whole_page}
    if seat:
        context |= {"seat": seat, "campaign": seat.campaign, "game": seat.campaign.game}
    return context


def live_page(
    request: HttpRequest,
    seat: Seat,
    template: str,
    context: dict[str, Any],
    *,
    feed_size: int = 0,
    cursor: str | None = None,
) -> HttpResponse:
    """A page that keeps itself up to date, with a feed if `feed_size` is given.

    Its view is marked `@live`, or passes a `cursor` that it read before anything else.
    """
    return render(request, template, context | _live(request, seat, feed_size, cursor))


def _live(request: HttpRequest, seat: Seat, feed_size: int = 0, cursor: str | None = None) -> dict[str, Any]:
    live: dict[str, Any] = {"is_live": True, "is_refresh": is_refresh(request)}
    if not is_refresh(request):
        # An entry that came after the cursor was read arrives twice, and the browser drops one.
        live["cursor"] = request.cursor if cursor is None else cursor  # type: ignore[attr-defined]
        if feed_size:
            live["feed"] = page_of(seat, feed_entries(seat), size=feed_size)
    return live


def done(request: HttpRequest, then: str = "") -> HttpResponse:
    """The act succeeded: go to `then`, or stay on the page and bring it up to date."""
    if is_htmx(request):
        return HttpResponseClientRedirect(then) if then else HttpResponse(status=204)
    back = request.headers.get("Referer", "")
    return redirect(then or (back if url_has_allowed_host_and_scheme(back, {request.get_host()}) else "/"))


def rolled(request: HttpRequest, seat: Seat, entry: Entry) -> HttpResponse:
    """Answer with the roll's card, so that the verdict does not wait for the stream."""
    if not is_htmx(request):
        return done(request)
    return HttpResponse([card.html() for card in with_burst(card_of(seat, entry))], headers={"X-Card": entry.key})


def refusal(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if is_htmx(request):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    return render(request, "error.html", {"message": message, "status": status}, status=status)


def posted(request: HttpRequest) -> Any:
    """The data to bind a form to: none unless it was submitted."""
    return request.POST if request.method == "POST" else None


def page_number(request: HttpRequest) -> int:
    """From 0. Anything that is not a sensible number is the first page."""
    text = request.GET.get("page", "")
    return int(text) if text.isdecimal() and len(text) < 7 else 0


def valid(form: BaseForm) -> dict[str, Any]:
    """The cleaned data of a form that stays on the page, where a refusal appears beside it."""
    for name, errors in form.errors.items():
        raise Refused(f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0]))
    return form.cleaned_data


def form_view(
    request: HttpRequest,
    form: Form,
    save: Callable[[Form], object],
    *,
    template: str = "form.html",
    then: str = "",
    stays_live: Seat | None = None,
    **context: Any,
) -> HttpResponse:
    """Show a form, as a dialog or a page, and `save` it once it is valid. A refusal keeps what was typed.

    With `stays_live`, the page keeps its stream, so that a request reaches someone who is writing at length.
    `save` may return a response of its own. `form.html` takes a `title`, a `button` and an `intro`.
    """
    status = 200
    if form.is_bound:
        status = 422
        try:
            if form.is_valid():
                saved = save(form)
                return saved if isinstance(saved, HttpResponse) else done(request, then)
        except NotAllowed:
            raise
        except Refused as refused:
            form.add_error(None, str(refused))
            status = refused.status
    live = _live(request, stays_live) if stays_live else {}
    return render(request, template, {"form": form, **context, **live}, status=status)
