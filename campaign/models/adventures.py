from typing import TYPE_CHECKING, Any

from django.db import models

from campaign.models.base import MAX_TEXT, Keyed
from campaign.models.campaigns import Campaign
from campaign.models.pictured import Pictured

if TYPE_CHECKING:
    from campaign.seats.models import Seat


class NotRemoved(models.Manager[Any]):
    """A removed row is kept, so that removing it can be undone."""

    def get_queryset(self) -> models.QuerySet[Any]:
        return super().get_queryset().filter(removed=False)


class AdventureManager(NotRemoved):
    def public(self) -> models.QuerySet["Adventure"]:
        return self.exclude(state__in=Adventure.SECRET_STATES)

    def running(self) -> models.QuerySet["Adventure"]:
        """The one that was played last comes first."""
        last = GameSession.objects.filter(adventure=models.OuterRef("pk")).reverse()[:1]
        order = (models.Subquery(last.values(name)).desc(nulls_last=True) for name in ("date", "id"))
        return self.filter(state=Adventure.State.RUNNING).order_by(*order)

    def visible_to(self, seat: "Seat") -> models.QuerySet["Adventure"]:
        return (self.all() if seat.is_master else self.public()).filter(campaign=seat.campaign_id)


class Adventure(Keyed, Pictured):
    class State(models.TextChoices):
        PLANNED = "planned"
        RUNNING = "running"
        COMPLETE = "complete"
        ABANDONED = "abandoned"

    # Players learn of an adventure only when it starts.
    SECRET_STATES = (State.PLANNED,)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="adventures")
    title = models.CharField(max_length=100)
    summary = models.TextField(max_length=MAX_TEXT, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.PLANNED)
    removed = models.BooleanField(default=False)

    objects = AdventureManager()
    all_objects = models.Manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"{self.campaign.get_absolute_url()}adventures/{self.key}/"

    @property
    def is_secret(self) -> bool:
        return self.state in self.SECRET_STATES

    @property
    def is_over(self) -> bool:
        return self.state in (self.State.COMPLETE, self.State.ABANDONED)


class GameSession(Keyed):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="sessions")
    # A plain date in the campaign's time zone, so that no viewer's clock or later edit can shift it.
    date = models.DateField()
    # Both are empty for a session that was played before Starledger and entered afterwards.
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    summary = models.TextField(max_length=MAX_TEXT, blank=True)
    removed = models.BooleanField(default=False)

    objects = NotRemoved()
    all_objects = models.Manager()

    class Meta:
        ordering = ["date", "id"]

    def __str__(self) -> str:
        return f"{self.date:%A} {self.date.day} {self.date:%B %Y}"
