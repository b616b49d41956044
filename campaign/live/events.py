"""Turns a campaign's new entries into the bytes that each viewer's stream gets. Runs off the event loop."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from campaign.feed.audiences import may_read
from campaign.feed.cards import Card, load
from campaign.feed.kinds import KINDS, PageChanges
from campaign.feed.models import Entry
from campaign.live import connections
from campaign.models import Campaign
from campaign.seats.models import Seat

BATCH = 100


def event(name: str, data: Any = None, cursor: str = "") -> bytes:
    position = f"id: {cursor}\n" if cursor else ""
    return f"{position}event: {name}\ndata: {json.dumps(data)}\n\n".encode()


@dataclass(frozen=True)
class Viewer:
    """A stream, and the id of the last entry that it has been taken past."""

    connection_key: str
    seat: Seat
    after: int
    permit: Callable[[], bool] | None = None
    """For a viewer with no seat, and so no stored connection: whether it may still watch. Asked at every read."""
    opened_at: datetime = field(default_factory=timezone.now, compare=False)


@dataclass
class News:
    last_id: int = 0
    has_more: bool = False
    events: dict[str, bytes] = field(default_factory=dict)
    open_streams: dict[str, str] | None = None
    """Read only when people came, went or changed seats."""


def read_news(campaign_id: int, viewers: list[Viewer], people: bool) -> News:
    """One read for all viewers, whether they are up to date or catching up."""
    after = min(viewer.after for viewer in viewers)
    entries = load(Entry.objects.filter(campaign=campaign_id, id__gt=after).order_by("id")[:BATCH])
    news = News(last_id=entries[-1].id if entries else after, has_more=len(entries) == BATCH)
    if people or any(entry.kind == "seats" for entry in entries):
        news.open_streams = connections.open_in(campaign_id)
        viewers = [viewer for viewer in viewers if viewer.permit or viewer.connection_key in news.open_streams]
    viewers = [viewer for viewer in viewers if viewer.permit is None or viewer.permit()]
    renderer = _Renderer(entries)
    for viewer in viewers:
        due = (entry for entry in entries if entry.id > viewer.after)
        seen = (entry for entry in due if may_read(viewer.seat, entry, with_stubs=True))
        news.events[viewer.connection_key] = b"".join(renderer.event(entry, viewer) for entry in seen)
    return news


def latest_ids(campaign_ids: list[int]) -> dict[int, int | None]:
    latest = Entry.objects.filter(campaign=OuterRef("pk")).order_by("-id").values("id")[:1]
    return dict(Campaign.objects.filter(pk__in=campaign_ids).values_list("pk", Subquery(latest)))


def _page_changes(entry: Entry, seat: Seat) -> PageChanges:
    kind = KINDS[entry.kind]
    if kind.page_changes:
        return kind.page_changes(entry, seat)
    return PageChanges(stale=kind.changes_pages or bool(entry.about_id))


class _Renderer:
    """Renders each card once for all the viewers who get the same one."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = {entry.id: entry for entry in entries}
        self.rendered: dict[tuple[int, object], str] = {}
        # A follow-up changes the card that it is about, and through that one the card above.
        while missing := {e.about_id for e in self.entries.values() if e.about_id} - self.entries.keys():
            self.entries |= {entry.id: entry for entry in load(Entry.objects.filter(id__in=missing))}

    def event(self, entry: Entry, viewer: Viewer) -> bytes:
        seat = viewer.seat
        card = Card(entry, seat)
        data = {
            "key": entry.key,
            # For moments and sounds: it is not being caught up on, and this viewer did it.
            "live": entry.at >= viewer.opened_at,
            "own": entry.author_id == seat.pk,
            "html": self._html(card),
            "revised": [self._html(Card(above, seat)) for above in self._above(entry, seat)],
            **vars(_page_changes(entry, seat)),
        }
        if entry.about_id and entry.data.get("withdraws") and not may_read(seat, self.entries[entry.about_id]):
            data["withdrawn"] = self.entries[entry.about_id].key
        return event("entry", data, cursor=entry.key)

    def _above(self, entry: Entry, seat: Seat) -> list[Entry]:
        if not entry.about_id:
            return []
        parent = self.entries[entry.about_id]
        shown = [parent] if not parent.quiet and may_read(seat, parent) else []
        return shown + self._above(parent, seat)

    def _html(self, card: Card) -> str:
        if card.entry.quiet:
            return ""
        key = card.entry.id, card.viewer
        if key not in self.rendered:
            self.rendered[key] = card.html()
        return self.rendered[key]
