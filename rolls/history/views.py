from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from django.db.models import prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from campaign.decorators import live, long_job, page
from campaign.downloads import csv_download
from campaign.feed.audiences import entries_for
from campaign.feed.cards import page_of
from campaign.feed.models import Entry
from campaign.seats.models import Seat
from campaign.shortcuts import is_htmx, is_refresh, live_page, valid
from rolls.history import spreadsheet
from rolls.history.fairness import dice_thrown
from rolls.history.filters import Selection
from rolls.history.session_names import SessionNames
from rolls.history.statistics import Survey
from rolls.history.tallies import Results, Tally, luck_of, tallies_by, tally, tally_in_database

PAGE_SIZE = 50
MOST_ROWS = 20


def _entry(seat: Seat, key: str) -> Entry:
    # PostgreSQL cannot even look for a NUL.
    if not key.isalnum():
        raise Http404
    return get_object_or_404(entries_for(seat), key=key)


@page
@live
def history(request: HttpRequest, seat: Seat) -> HttpResponse:
    selection = Selection(seat, request.GET)
    cursor = request.GET.get("before", "")
    if not cursor and (request.path, request.GET.dict()) != (selection.history_path, selection.asked):
        return redirect(selection.history_path + selection.query)
    context: dict[str, Any] = {"selection": selection}
    if not is_refresh(request):
        before = _entry(seat, cursor) if cursor else None
        rolls = page_of(seat, selection.entries, before, PAGE_SIZE)
        prefetch_related_objects([card.entry for card in rolls.cards], "session__adventure")
        days = {card.entry.session.date for card in rolls.cards if card.entry.session}
        context |= {"rolls": rolls, "before": before, "session_names": SessionNames(seat.campaign, days)}
    if is_htmx(request):
        return render(request, "history/rolls.html", context)
    return live_page(request, seat, "history/history.html", context)


@long_job
def search(request: HttpRequest, campaign_key: str) -> HttpResponseBase:
    """The same page, for filters that may have to read the whole campaign."""
    return history(request, campaign_key)


@long_job
@page
def filters(request: HttpRequest, seat: Seat) -> HttpResponse:
    selection = Selection(seat, request.GET)
    selection.offer_what_was_rolled()
    return render(request, "history/filters.html", {"selection": selection})


@long_job
@page
def totals(request: HttpRequest, seat: Seat) -> HttpResponse:
    selection = Selection(seat, request.GET)
    return render(request, "history/totals.html", {"selection": selection, "tally": tally_in_database(selection.rolls)})


def _most_tested(results: Results, field: str, names: Mapping[Any, str]) -> list[Tally]:
    groups = islice(tallies_by(results, field).items(), MOST_ROWS)
    return [replace(group, name=names.get(key, key)) for key, group in groups]


def statistics_context(selection: Selection) -> dict[str, Any]:
    seat, survey = selection.seat, Survey(selection.rolls)
    results = survey.results
    return {
        "selection": selection,
        "tally": tally(results),
        "luck": None if selection.is_biased else luck_of(results),
        "points": survey.score.points(),
        "by_tested": _most_tested(results, "tested", {}),
        "by_figure": _most_tested(results, "figure", dict(seat.campaign.figures.values_list("pk", "name"))),
        "most_rows": MOST_ROWS,
        "dice": dice_thrown(survey.throws),
    }


@long_job
@page
def statistics(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "history/statistics.html", statistics_context(Selection(seat, request.GET)))


@long_job
@page
def download(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    selection = Selection(seat, request.GET)
    valid(selection.form)
    entries_url = request.build_absolute_uri(f"{seat.campaign.get_absolute_url()}entries/")
    rows = spreadsheet.batches(selection, entries_url)
    return csv_download(request, f"{seat.campaign} rolls", list(spreadsheet.FIELDS), rows)
