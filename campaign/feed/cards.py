"""Entries made ready to show: fetched with what their templates need, then rendered for one viewer."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet, prefetch_related_objects
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from campaign.feed.audiences import entries_for, may_read
from campaign.feed.kinds import KINDS, EntryKind
from campaign.feed.models import Audience, Entry
from campaign.seats.models import Seat

PAGE_SIZE = 30


def load(entries: QuerySet[Entry]) -> list[Entry]:
    """Fetch entries and their follow-ups, in a number of queries that does not grow with them."""
    loaded, follow_ups = _fetch(entries), []
    if parents := [entry.id for entry in loaded if entry.has_follow_ups]:
        nesting = [kind.name for kind in KINDS.values() if kind.nests and kind.template]
        follow_ups = _fetch(Entry.objects.filter(about__in=parents, kind__in=nesting).order_by("id"))
    by_parent, by_loader = defaultdict(list), defaultdict(list)
    for entry in follow_ups:
        by_parent[entry.about_id].append(entry)
    for entry in loaded + follow_ups:
        entry.loaded_follow_ups = by_parent[entry.id]
        by_loader[KINDS[entry.kind].load].append(entry)
    prefetch_related_objects([entry for entry in loaded if KINDS[entry.kind].is_direct_message], "recipient")
    for loader, group in by_loader.items():
        if loader:
            loader(group)
    return loaded


def _fetch(entries: QuerySet[Entry]) -> list[Entry]:
    joins = (join for kind in KINDS.values() for join in kind.joins)
    return list(entries.select_related("author", "figure", *joins))


@dataclass
class Card:
    """A loaded entry as one seat sees it."""

    entry: Entry
    seat: Seat
    nested: bool = False

    @property
    def kind(self) -> EntryKind:
        return KINDS[self.entry.kind]

    @cached_property
    def is_stub(self) -> bool:
        return not may_read(self.seat, self.entry)

    @property
    def follow_ups(self) -> list["Card"]:
        readable = (entry for entry in self.entry.loaded_follow_ups if may_read(self.seat, entry))
        return [] if self.is_stub else [Card(entry, self.seat, nested=True) for entry in readable]

    @property
    def may_undo(self) -> bool:
        allowed = self.kind.may_undo
        return bool(allowed and not self.is_stub and not self.entry.struck and allowed(self.seat, self.entry))

    @property
    def is_undoing(self) -> bool:
        return bool(self.entry.data.get("undoes"))

    @property
    def undo_label(self) -> str:
        return "Redo" if self.is_undoing else self.kind.undo_label

    @property
    def is_own(self) -> bool:
        """The viewer had a part in it."""
        entry = self.entry
        player_id = entry.figure.player_id if entry.figure else None
        return self.seat.id in (entry.author_id, entry.recipient_id, player_id, *entry.other_players)

    @property
    def is_addressed(self) -> bool:
        """Someone else sent it to the viewer in particular."""
        return self.kind.is_direct_message and self.entry.recipient_id == self.seat.id != self.entry.author_id

    @property
    def who(self) -> str:
        return str(self.entry.figure or self.entry.author)

    @property
    def by(self) -> str:
        """Who acted for the figure, unless it was its own player."""
        entry = self.entry
        if not entry.figure or entry.author_id == entry.figure.player_id:
            return ""
        return f"{self.kind.by_label} {entry.author}"

    @property
    def audience(self) -> str:
        """A label for anything but an open entry."""
        entry = self.entry
        if entry.kind == "message" and entry.audience == Audience.PRIVATE:
            return f"Whisper to {entry.recipient or 'the ' + self.seat.campaign.game.master}"
        if entry.audience == Audience.MASTERS:
            return f"{self.seat.campaign.game.master} only"
        return entry.audience.capitalize() if entry.audience in (Audience.PRIVATE, Audience.BLIND) else ""

    @property
    def url(self) -> str:
        # Spelled out, as `reverse` is a large share of the time that a card takes to render.
        return f"/c/{self.seat.campaign.key}/entries/{self.entry.key}/"

    @cached_property
    def when(self) -> str:
        zone = self.seat.campaign.zone
        at = self.entry.at.astimezone(zone)
        today = timezone.now().astimezone(zone).date()
        if at.date() == today:
            return f"{at:%H:%M}"
        return f"{at.day} {at:%b} {at:%H:%M}" if at.year == today.year else f"{at.day} {at:%b %Y}"

    @property
    def context(self) -> dict[str, Any]:
        campaign = self.seat.campaign
        return {
            "card": self,
            "entry": self.entry,
            "seat": self.seat,
            "campaign": campaign,
            "game": campaign.game,
        }

    @property
    def viewer(self) -> tuple[bool, int | None]:
        """Equal for any two seats that get the same card."""
        shown = [self, *(Card(entry, self.seat) for entry in self.entry.loaded_follow_ups)]
        is_bystander = all(each.kind.same_for_bystanders and not each.is_own for each in shown)
        return self.seat.is_master, None if is_bystander else self.seat.id

    def html(self) -> SafeString:
        with timezone.override(self.seat.campaign.zone):
            return render_to_string("feed/card.html", self.context)


def cards(seat: Seat, entries: QuerySet[Entry]) -> list[Card]:
    return [Card(entry, seat) for entry in load(entries) if may_read(seat, entry, with_stubs=True)]


def card_of(seat: Seat, entry: Entry) -> Card:
    return cards(seat, Entry.objects.filter(pk=entry.pk))[0]


@dataclass
class FeedPage:
    cards: list[Card]
    older: str
    """The key to page back from, if there is more."""


def page_of(seat: Seat, entries: QuerySet[Entry], before: Entry | None = None, size: int = PAGE_SIZE) -> FeedPage:
    """Newest first. Paging by id neither repeats nor skips entries while others keep rolling."""
    if before:
        entries = entries.filter(id__lt=before.id)
    found = cards(seat, entries.order_by("-id")[: size + 1])
    return FeedPage(found[:size], found[size - 1].entry.key if len(found) > size else "")


def feed_entries(seat: Seat) -> QuerySet[Entry]:
    return entries_for(seat, with_stubs=True).filter(quiet=False)


def latest_key(seat: Seat) -> str:
    """Where a page's stream starts: the last entry that this viewer can know of."""
    return entries_for(seat, with_stubs=True).order_by("-id").values_list("key", flat=True).first() or ""
