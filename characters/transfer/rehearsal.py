"""Draws an imported campaign's cards and pages before anyone can open them.

What an entry's facts must hold is known only to its kind's template, so the proof is to draw it.
"""

import inspect
import itertools
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, Q, TextField
from django.db.models.functions import Cast
from django.http import Http404, HttpRequest
from django.urls import resolve, reverse

from campaign.feed.audiences import may_read
from campaign.feed.cards import Card, load
from campaign.feed.kinds import KINDS
from campaign.models import Campaign, Entry, Seat
from characters.rulebook import rulebook
from characters.transfer.checking import damaged_if_it_fails
from characters.transfer.exporting import Progress
from characters.transfer.tables import tables

BATCH = 1000
MOST_REMEMBERED = 200_000
CAMPAIGN_PAGES = ("table", "adventures", "stash", "rules", "settings", "sessions", "ability_list", "statistics")
SHEET_PAGES = ("sheet", "gear", "progress", "printed_sheet")
# Only ever shown, so their values cannot make one card fail where another is drawn.
FREE_COLUMNS = {"id", "at", "text", "label", "cost"}


def _drawing(what: str) -> AbstractContextManager[None]:
    return damaged_if_it_fails(f"{what} cannot be shown")


def rehearse(master: Seat, progress: Progress) -> None:
    campaign = master.campaign
    _draw_cards(master, progress)
    pages: list[tuple[str, Any]] = [(name, None) for name in CAMPAIGN_PAGES]
    pages += [("adventure", each) for each in campaign.adventures.all()]
    pages += [("session", each) for each in campaign.sessions.all()]
    pages += itertools.product(SHEET_PAGES, rulebook(campaign).sheets(campaign))
    for done, (name, subject) in enumerate(pages):
        progress("Checking the pages", done, len(pages))
        _draw_page(master, name, subject)


def _draw_page(seat: Seat, name: str, subject: Any) -> None:
    request, keys = HttpRequest(), [subject.key] if subject else []
    request.method, request.path = "GET", reverse(name, args=[seat.campaign.key, *keys])
    request.seat = seat  # type: ignore[attr-defined]
    match = request.resolver_match = resolve(request.path)
    arguments = {name: value for name, value in match.kwargs.items() if name != "campaign_key"}
    with _drawing(f"the {name.replace('_', ' ')} page of {subject or seat.campaign}"), suppress(Http404):
        # Past the access check, which rightly finds no such campaign yet. Settings may switch a page off.
        inspect.unwrap(match.func)(request, seat, **arguments)


def _draw_cards(master: Seat, progress: Progress) -> None:
    campaign = master.campaign
    total = campaign.entries.count()
    for done, ids in _unlike_entries(campaign):
        with _drawing("one of its entries"):
            entries = load(Entry.objects.filter(pk__in=ids))
        for entry in entries:
            with _drawing(f"the {entry.kind} entry of {entry.at:%Y-%m-%d %H:%M} UTC"):
                _draw_card(entry, master)
        progress("Checking the history", done, total)


def _draw_card(entry: Entry, master: Seat) -> None:
    if entry.quiet and not KINDS[entry.kind].template:
        return
    player = Seat(id=entry.recipient_id or entry.author_id, campaign=master.campaign)
    for seat in (master, player):
        if may_read(seat, entry, with_stubs=True):
            Card(entry, seat).html()


def _unlike_entries(campaign: Campaign) -> Iterator[tuple[int, list[int]]]:
    """In batches, one entry for each combination of values. A long history is mostly repetition."""
    seen: set[int] = set()
    traits = campaign.entries.order_by("id").values_list("id", "about__kind", "about__roll__kind", *_traits())
    last = 0
    for done in itertools.count(0, BATCH):
        if not (batch := list(traits.filter(id__gt=last)[:BATCH])):
            return
        if len(seen) > MOST_REMEMBERED:
            seen.clear()
        fresh = {mark: row[0] for row in batch if (mark := hash(repr(row[1:]))) not in seen}
        seen.update(fresh)
        last = batch[-1][0]
        yield done, list(fresh.values())


def _traits() -> Iterator[Any]:
    """The columns of an entry and of the rows that extend it. Of a reference, only whether it is set."""
    for table in tables().values():
        key = table.model._meta.pk
        if table.model is Entry or key.related_model is Entry:
            prefix = f"{key.related_query_name()}__" if key.is_relation else ""
            for name, field in table.columns.items():
                if field.is_relation:
                    yield ExpressionWrapper(Q(**{f"{prefix}{field.name}__isnull": True}), BooleanField())
                elif name not in FREE_COLUMNS:
                    yield Cast(prefix + name, TextField())
