from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.models import User
from campaign.models import Campaign, Keyed
from campaign.models.base import MAX_NAME
from campaign.seats.models import Seat

# An import that has not reported for this long died with its process.
SILENCE = timedelta(minutes=5)
INTERRUPTED = "The import was interrupted, probably because the server stopped. Nothing was imported. Try it again."


class ImportQuerySet(models.QuerySet["Import"]):
    def unfinished(self) -> "ImportQuerySet":
        return self.filter(finished=False, error="")

    def running(self) -> "ImportQuerySet":
        return self.unfinished().filter(heard_at__gt=timezone.now() - SILENCE)


class Import(Keyed):
    """One reading of a campaign's file. Its campaign stays hidden until it is `finished`."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    campaign = models.OneToOneField(Campaign, models.SET_NULL, null=True, related_name="+")
    stage = models.CharField(max_length=60, default="Looking the file over")
    percent = models.IntegerField(default=0)
    heard_at = models.DateTimeField(default=timezone.now)
    finished = models.BooleanField(default=False)
    error = models.TextField(blank=True)

    objects = ImportQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Import for {self.owner}"

    def get_absolute_url(self) -> str:
        return reverse("import_progress", args=[self.key])

    @property
    def failure(self) -> str:
        is_silent = not self.finished and self.heard_at <= timezone.now() - SILENCE
        return self.error or (INTERRUPTED if is_silent else "")


class Arrival(Keyed):
    """A character's file that waits for a game master's approval."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="arrivals")
    name = models.CharField(max_length=MAX_NAME)
    rows = models.JSONField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
