from collections.abc import Collection

from django.db import models
from django.utils import timezone

from campaign.models.adventures import GameSession
from campaign.models.base import Keyed
from campaign.models.campaigns import Campaign, Figure
from campaign.seats.models import Seat


class Audience(models.TextChoices):
    """Game masters belong to every audience. `campaign.feed.audiences` says who else does."""

    EVERYONE = "everyone"
    PRIVATE = "private"
    BLIND = "blind"
    SHEET = "sheet"
    MASTERS = "masters"


class EntryQuerySet(models.QuerySet["Entry"]):
    def made_by_request(self, idempotency_key: str) -> "EntryQuerySet":
        """The first entry of the act with this key. Excluding the empty key lets the partial index serve."""
        return self.filter(idempotency_key=idempotency_key).exclude(idempotency_key="")


class Entry(Keyed):
    """One thing that happened. Entries are added under the campaign's lock, so ids give their order."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    kind = models.CharField(max_length=30)
    text = models.TextField(blank=True)
    # The facts that its kind declares. Never an id or a key: those do not survive an export.
    data = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)
    author = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    recipient = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    figure = models.ForeignKey(Figure, models.CASCADE, null=True, related_name="entries", db_index=False)
    session = models.ForeignKey(GameSession, models.SET_NULL, null=True, related_name="entries", db_index=False)
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.EVERYONE)
    # The entry that this one follows up: an amendment's roll, an undo's damage, an answer's request.
    about = models.ForeignKey("self", models.CASCADE, null=True, related_name="follow_ups")
    has_follow_ups = models.BooleanField(default=False)
    # A quiet entry has no card of its own in the feed.
    quiet = models.BooleanField(default=False)
    # Undone, voided or taken back. Only `campaign.feed.undo` changes these two.
    struck = models.BooleanField(default=False)
    struck_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="struck_entries")
    # Identifies the tap that made it, so that a retry does not make another.
    idempotency_key = models.CharField(max_length=32, blank=True, db_column="tap")

    objects = EntryQuerySet.as_manager()

    loaded_follow_ups: list["Entry"]
    """Set by `campaign.feed.cards.load`."""
    other_players: Collection[int | None] = ()
    """The seats of all whose figures it changed. Set by the loaders of kinds that can change several."""
    is_authors_last_change = False
    """Its author has not changed that figure since. Set by the loaders of the kinds that a player may undo."""

    class Meta:
        app_label = "campaign"
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["campaign", "id"], name="entry_by_campaign"),
            models.Index(fields=["figure", "id"], name="entry_by_figure"),
            models.Index(fields=["session", "id"], name="entry_by_session"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["idempotency_key"], condition=~models.Q(idempotency_key=""), name="one_act_per_tap"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}"
