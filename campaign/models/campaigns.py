from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from campaign.figure_kinds import FIGURE_KINDS, BaseFigureKind, role_of
from campaign.games import GAMES, Game
from campaign.models.base import MAX_NAME, Keyed, new_secret
from campaign.models.pictured import Pictured

KEPT_AFTER_DELETION = timedelta(days=30)


class Campaign(Keyed, Pictured):
    name = models.CharField(max_length=MAX_NAME)
    game_slug = models.CharField("game", max_length=30)
    time_zone = models.CharField(max_length=64, default="UTC")
    real_dice = models.BooleanField(
        "allow real dice", default=True, help_text="Players may type in what they threw. The card says so."
    )
    invite_code = models.CharField(max_length=32, unique=True, default=new_secret)
    invite_open = models.BooleanField(default=True)
    running_session = models.OneToOneField("GameSession", models.SET_NULL, null=True, related_name="+")
    # Spares every page a query while nothing is on show.
    is_showing = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    imported_at = models.DateTimeField(null=True)
    archived_at = models.DateTimeField(null=True)
    deleted_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/c/{self.key}/"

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


class Figure(Keyed, Pictured):
    """Whom an entry or a roll is about: the game-neutral base of every kind of figure."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="figures")
    # Names its kind (campaign.figure_kinds).
    role = models.CharField(max_length=30, blank=True, editable=False)
    name = models.CharField(max_length=MAX_NAME)
    player = models.ForeignKey("Seat", models.SET_NULL, null=True, blank=True, related_name="figures")
    hidden = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        self.role = self.kind.role
        super().save(**kwargs)

    @property
    def kind(self) -> BaseFigureKind:
        return FIGURE_KINDS[self.role or role_of(type(self))]
