"""An act: one change to a campaign, made whole or not at all, under the campaign's lock."""

import functools
import time
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import F

from campaign.exceptions import NotAllowed, Refused, TooMany
from campaign.feed.audiences import inherited_audience
from campaign.feed.models import Audience, Entry
from campaign.live.wakeups import wake_on_commit
from campaign.models import Campaign, Figure
from campaign.seats.models import Seat

P = ParamSpec("P")
Posted = TypeVar("Posted", bound=Entry | None)


class Act:
    """What a service works with: who acts, the campaign as it stands under its lock, and the feed."""

    def __init__(self, seat: Seat, campaign: Campaign) -> None:
        self.seat = seat
        self.campaign = campaign
        self.game = campaign.game
        self._idempotency_key = seat.idempotency_key
        self.posted: set[int] = set()
        """The ids of the entries that this act has made."""

    @classmethod
    def begin(cls, seat: Seat) -> "Act":
        """Call inside a transaction. SQLite's is exclusive already; PostgreSQL locks the row."""
        return cls(seat, lock_campaign(seat.campaign_id))

    def require_master(self) -> None:
        if not self.seat.is_master:
            raise NotAllowed(f"Only the {self.game.master} can do that.")

    def require_control(self, figure: Figure) -> None:
        if figure.campaign_id != self.campaign.id or not self.seat.runs(figure):
            raise NotAllowed(f"Only its player and the {self.game.master} can act for that character.")

    def post(self, kind: str, text: str = "", **fields: Any) -> Entry:
        """Add to the feed. A follow-up (`about=`) has that entry's audience unless it names its own."""
        return self.post_drafts([self.draft(kind, text, **fields)])[0]

    def draft(self, kind: str, text: str = "", **fields: Any) -> Entry:
        """Like `post`, but unsaved, so that many can go to `post_drafts` together."""
        about: Entry | None = fields.get("about")
        if about and "audience" not in fields:
            fields |= inherited_audience(about)
        session_id = self.campaign.running_session_id
        entry = Entry(campaign=self.campaign, kind=kind, text=text, author=self.seat, session_id=session_id, **fields)
        if entry.figure and entry.figure.hidden:
            entry.audience, entry.recipient = Audience.MASTERS, None
        elif entry.figure and entry.audience == Audience.SHEET and entry.figure.kind.belongs_to_party:
            entry.audience = Audience.EVERYONE
        return entry

    def post_drafts(self, entries: list[Entry]) -> list[Entry]:
        if not entries:
            return entries
        if not self.posted:
            entries[0].idempotency_key = self._idempotency_key
            wake_on_commit(self.campaign.id)
        Entry.objects.bulk_create(entries)
        self.posted.update(entry.pk for entry in entries)
        if parents := [entry.about for entry in entries if entry.about and not entry.about.has_follow_ups]:
            Entry.objects.filter(pk__in={each.pk for each in parents}).update(has_follow_ups=True)
            for parent in parents:
                parent.has_follow_ups = True
        return entries

    def notice(self, text: str, **fields: Any) -> Entry:
        return self.post("notice", text, **fields)

    def refresh_pages(self, **fields: Any) -> Entry:
        """Make the audience's open pages fetch themselves again, with nothing to read in the feed."""
        return self.post_drafts([self.draft_refresh(**fields)])[0]

    def draft_refresh(self, **fields: Any) -> Entry:
        return self.draft("signal", quiet=True, **fields)


def lock_campaign(campaign_id: int) -> Campaign:
    return Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)


def service(work: Callable[Concatenate[Act, P], Posted]) -> Callable[Concatenate[Seat | Act, P], Posted]:
    """Make `work` a whole act. Call it with a seat, or from another service with that one's act.

    A service returns the first entry that it posted. A retry of the same tap changes nothing and
    returns that same entry, so a view need not tell the two apart.
    """

    @functools.wraps(work)
    def run(who: Seat | Act, /, *args: P.args, **kwargs: P.kwargs) -> Posted:
        if isinstance(who, Act):
            return work(who, *args, **kwargs)
        try:
            with transaction.atomic():
                act = Act.begin(who)
                _admit(act)
                return work(act, *args, **kwargs)
        except (Refused, IntegrityError):
            earlier = who.idempotency_key and Entry.objects.made_by_request(who.idempotency_key).first()
            if not earlier:
                raise
            return cast(Posted, earlier)

    return run


def master_service(
    work: Callable[Concatenate[Act, P], Posted],
) -> Callable[Concatenate[Seat | Act, P], Posted]:
    @functools.wraps(work)
    def guarded(act: Act, /, *args: P.args, **kwargs: P.kwargs) -> Posted:
        act.require_master()
        return work(act, *args, **kwargs)

    return service(guarded)


def _admit(act: Act) -> None:
    """Count the act against the rate limit. That happens under the lock, so the count holds across workers."""
    if act.campaign.archived_at or act.campaign.deleted_at:
        raise Refused(f"This campaign is archived. The {act.game.master} can bring it back under Settings.")
    seat, minute = Seat.objects.unchanged(act.seat), int(time.time() // 60)
    if seat.filter(acts_minute=minute, acts_made__lt=settings.ACTIONS_PER_MINUTE).update(acts_made=F("acts_made") + 1):
        return
    if seat.exclude(acts_minute=minute).update(acts_minute=minute, acts_made=1):
        return
    if seat.exists():
        raise TooMany(f"That is more than {settings.ACTIONS_PER_MINUTE} actions in a minute. Wait a moment.")
    raise NotAllowed("Your seat in this campaign has just changed. Reload the page.")
