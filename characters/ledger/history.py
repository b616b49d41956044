from dataclasses import dataclass
from typing import Any

from django.db.models import F, OuterRef, Prefetch, Q, QuerySet, Subquery, prefetch_related_objects

from campaign.feed.audiences import entries_for, may_read
from campaign.feed.cards import Card, FeedPage, page_of
from campaign.feed.kinds import PageChanges
from campaign.feed.models import Entry
from campaign.models import Figure
from campaign.seats.models import Seat
from characters.ledger.models import Change, Ledgered

PAGE_SIZE = 50


def load_changes(entries: list[Entry]) -> None:
    later = (
        Change.objects.moved()
        .filter(
            # No figure is 0. With a list, only `change_by_figure` gives this order; with plain equality,
            # PostgreSQL walks the later lines of every campaign on the server.
            figure__id__in=[OuterRef("figure"), 0],
            id__gt=OuterRef("id"),
            entry_id__gt=OuterRef("entry_id"),
            entry__author=OuterRef("entry__author"),
        )
        .order_by("figure_id", "id")
    )
    lines = Change.objects.select_related("figure").annotate(followed=Subquery(later.values("id")[:1]))
    prefetch_related_objects(entries, Prefetch("changes", lines))
    for entry in entries:
        own = list(entry.changes.all())
        entry.other_players = {line.figure.player_id for line in own}
        entry.is_authors_last_change = bool(own) and not any(line.followed for line in own)  # type: ignore[attr-defined]


def load_corrections(entries: list[Entry], **signal: Any) -> None:
    load_changes(entries)


def lines_seen_by(entry: Entry, seat: Seat) -> list[Change]:
    """An open entry can hold lines for a sheet's eyes only, such as Credits edited along with Vitality."""
    lines = entry.changes.all()
    return [line for line in lines if line.is_shown and (line.public or seat.runs(line.figure))]


def working_seen_by(entry: Entry, seat: Seat) -> str:
    """How damage was reduced, even to nothing, for those who may see what it was dealt to."""
    working = entry.data.get("working", "")
    return working if working and all(line.public or seat.runs(line.figure) for line in entry.changes.all()) else ""


def page_changes(entry: Entry, seat: Seat) -> PageChanges:
    lines = [line for line in entry.changes.all() if line.has_moved]
    falls_or_rises = [line for line in lines if line.stat == "vitality" and 0 in (line.before, line.after)]
    # Other sheets show whose turn it is, and which opponents can be attacked.
    if any(line.stat == "name" and not line.holding_id for line in lines) or any(
        line.figure.kind.is_foe for line in falls_or_rises
    ):
        return PageChanges(stale=True)
    # An opponent's conditions are in the odds on every sheet.
    if any(line.table == "characters.condition" and line.figure.kind.is_foe for line in lines):
        return PageChanges(stale=True)
    if falls_or_rises or any(line.stat != "vitality" for line in lines):
        return PageChanges(figures=sorted({line.figure.key for line in lines}))
    seen = lines_seen_by(entry, seat)
    values = {f"vitality-{line.figure.key}": line.after for line in seen if line.has_moved}
    return PageChanges(histories=[line.figure.key for line in seen], values=values)


def worth_reading(lines: QuerySet[Change]) -> QuerySet[Change]:
    """Leaves out the lines that changed nothing, unless they tell why not."""
    moved = ~Q(before=F("after"), before_text=F("after_text"))
    return lines.filter(moved | Q(operation__in=[Change.ADD, Change.HURT, Change.KEPT], place=None))


def timeline(seat: Seat, figure: Figure, before: Entry | None = None) -> FeedPage:
    return page_of(
        seat, entries_for(seat).filter(id__in=worth_reading(figure.changes.all()).values("entry_id")), before
    )


@dataclass
class Line:
    change: Change
    card: Card | None
    """None if the cause is secret. The change itself is not: the sheet shows it."""


def explain(seat: Seat, row: Ledgered, stats: list[str], page: int) -> tuple[list[Line], bool]:
    """One page of the lines that made a number, newest first, and whether there are more."""
    changes = worth_reading(Change.objects.filter(**row.ledger_address(), stat__in=stats))
    newest = changes.select_related("entry__author", "entry__figure").order_by("-id")
    found = list(newest[page * PAGE_SIZE : (page + 1) * PAGE_SIZE + 1])
    lines = [Line(each, Card(each.entry, seat) if may_read(seat, each.entry) else None) for each in found]
    # A secret cause that changed nothing leaves no trace.
    return [line for line in lines[:PAGE_SIZE] if line.card or line.change.has_moved], len(found) > PAGE_SIZE
