from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.games import GAMES, Game
from campaign.models.accounts import User
from campaign.models.base import MAX_NAME, Keyed, new_secret

KEPT_AFTER_DELETION = timedelta(days=30)


class Campaign(Keyed):
    name = models.CharField(max_length=MAX_NAME)
    game_slug = models.CharField("game", max_length=30)
    time_zone = models.CharField(max_length=64, default="UTC")
    real_dice = models.BooleanField(
        "allow real dice", default=True, help_text="Players may type in what they threw. The card says so."
    )
    invite_code = models.CharField(max_length=32, unique=True, default=new_secret)
    invite_open = models.BooleanField(default=True)
    running_session = models.OneToOneField("GameSession", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    imported_at = models.DateTimeField(null=True)
    archived_at = models.DateTimeField(null=True)
    deleted_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("enter", args=[self.key])

    @property
    def game(self) -> Game:
        return GAMES[self.game_slug]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def erased_at(self) -> datetime:
        """When a deleted campaign can no longer be brought back."""
        assert self.deleted_at
        return self.deleted_at + KEPT_AFTER_DELETION


class SeatQuerySet(models.QuerySet["Seat"]):
    def current(self) -> "SeatQuerySet":
        return self.filter(removed_at=None)

    def unchanged(self, seat: "Seat") -> "SeatQuerySet":
        """The seat, unless it has changed hands or role since it was read."""
        return self.filter(pk=seat.pk, user=seat.user_id, is_master=seat.is_master)

    def held_by(self, user: User) -> "SeatQuerySet":
        return self.filter(user=user, campaign__deleted_at=None).select_related("campaign")

    def restorable_by(self, user: User) -> "SeatQuerySet":
        """The user's seats as game master of deleted campaigns that can still be brought back."""
        since = timezone.now() - KEPT_AFTER_DELETION
        return self.filter(user=user, is_master=True, campaign__deleted_at__gt=since).select_related("campaign")


class Seat(Keyed):
    """A place in one campaign. It keeps its characters and history when it passes to another device."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    # An earlier holder whose password still opens the seat, and when it last changed hands (campaign.moved_seats).
    account = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    moved_at = models.DateTimeField(null=True)
    name = models.CharField(max_length=MAX_NAME)
    is_master = models.BooleanField(default=False)
    removed_at = models.DateTimeField(null=True)
    seen_at = models.DateTimeField(null=True)
    # The rate limit: how many acts were made in which minute since the epoch.
    acts_minute = models.IntegerField(default=0)
    acts_made = models.IntegerField(default=0)

    objects = SeatQuerySet.as_manager()

    tap = ""
    """Identifies the tap behind the present request, so that a retry is recognised (campaign.acts)."""

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_campaign")]

    def __str__(self) -> str:
        return self.name

    def runs(self, figure: "Figure") -> bool:
        """Whether this seat may read the figure's whole sheet and act for it."""
        return self.is_master or figure.player_id == self.id


class SeatClaim(Keyed):
    """Someone says "I already play here", and waits for a game master."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="claims")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Claim to {self.seat}"

    @property
    def code(self) -> str:
        """Shown on both screens, so that the game master approves the right phone."""
        return self.key[:4].upper()


class Connection(Keyed):
    """An open live stream. The server that holds it keeps `seen_at` fresh; deleting the row ends it."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="connections")
    session_key = models.CharField(max_length=40)
    server = models.CharField(max_length=16, db_index=True)
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Stream of {self.seat}"


class Figure(Keyed):
    """Whom an entry or a roll is about: the game-neutral base of characters and opponents."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="figures")
    name = models.CharField(max_length=MAX_NAME)
    player = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="figures")
    hidden = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
