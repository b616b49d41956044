from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.decorators import action, live, master_page, page
from campaign.exceptions import Gone, Refused
from campaign.feed.audiences import entries_for
from campaign.feed.cards import cards
from campaign.feed.kinds import KINDS
from campaign.feed.models import Entry
from campaign.models import GameSession
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, is_htmx, is_refresh, live_page, posted
from rolls.history.session_names import SessionNames
from starledger.recap import last_time, recap_text, services
from starledger.recap.forms import SummaryForm
from starledger.recap.recaps import Recap

SESSIONS_PER_PAGE = 20
TIMELINE_PAGE = 40


def _recap(seat: Seat, key: str) -> Recap:
    session = seat.campaign.sessions.select_related("adventure").filter(key=key).first()
    if session is None:
        raise Gone("There is no such game session. It has been discarded, or the address is mistyped.")
    return Recap(seat, session)


def _with_cards(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.filter(kind__in=[kind.name for kind in KINDS.values() if kind.template])


@page
def sessions(request: HttpRequest, seat: Seat) -> HttpResponse:
    newest_first = seat.campaign.sessions.reverse().select_related("adventure")
    paginator = Paginator(newest_first.prefetch_related("attendance__character"), SESSIONS_PER_PAGE)
    context = {"sessions": paginator.get_page(request.GET.get("page")), "names": SessionNames(seat.campaign)}
    return render(request, "recap/sessions.html", context)


def _timeline(recap: Recap, after: Entry | None = None) -> dict[str, Any]:
    entries = recap.entries.filter(quiet=False, id__gt=after.pk if after else 0).order_by("id")
    found = cards(recap.seat, entries[: TIMELINE_PAGE + 1])
    shown = found[:TIMELINE_PAGE]
    prefetch_related_objects([card.entry for card in shown], "stars")
    last = shown[-1].entry if shown else None
    return {"timeline": shown, "later": last if len(found) > TIMELINE_PAGE else None, "last": last}


@page
@live
def session(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    recap = _recap(seat, key)
    recap.star_page = request.GET.get("stars", 1)
    context = {"recap": recap, "session": recap.session}
    if is_htmx(request):
        return render(request, "recap/last_time.html", context)
    return live_page(request, seat, "recap/session.html", context | ({} if is_refresh(request) else _timeline(recap)))


@page
def timeline(request: HttpRequest, seat: Seat, key: str, after: str) -> HttpResponse:
    recap = _recap(seat, key)
    context = _timeline(recap, get_object_or_404(recap.entries, key=after))
    if not context["timeline"]:
        return HttpResponse(status=204)
    return render(request, "recap/timeline.html", context | {"recap": recap, "session": recap.session})


@page
def as_markdown(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """It is copied to be passed on, so it holds no secret unless the viewer asks for their own version."""
    recap, is_own = _recap(seat, key), request.GET.get("version") == "own"
    markdown = recap_text.markdown(recap if is_own else recap.for_everyone())
    context = {"title": "Copy as Markdown", "markdown": markdown, "is_own": is_own}
    return render(request, "recap/markdown.html", context)


@master_page
def summarise(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    session: GameSession = _recap(seat, key).session

    def save(form: SummaryForm) -> None:
        try:
            services.summarise(seat, session, **form.cleaned_data)
        except Refused:
            # The writer has now been shown the other version, so the next Save may replace it.
            form.data = {**form.cleaned_data, "replacing": session.summary}
            raise

    form = SummaryForm(posted(request), initial=dict.fromkeys(("summary", "replacing"), session.summary))
    intro = "Everyone in the campaign can read it, and the next session opens with it."
    return form_view(request, form, save, title="Summary of the session", intro=intro)


@action
def star(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry = get_object_or_404(_with_cards(entries_for(seat)), key=key)
    services.set_star(seat, entry, request.POST.get("star") == "yes")
    if not is_htmx(request):
        return done(request)
    in_dialog = "worded" in request.GET
    over_timeline = entry.session and entry.session.key in request.headers.get("HX-Current-URL", "")
    context = {"entry": entry, "worded": in_dialog, "over_timeline": in_dialog and over_timeline}
    return render(request, "recap/starred.html", context)


@action
def close_last_time(request: HttpRequest, seat: Seat) -> HttpResponse:
    last_time.close(request, seat)
    # htmx takes the prompt away only for an answer that has a body, even an empty one.
    return HttpResponse() if is_htmx(request) else done(request)
