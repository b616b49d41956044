from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.feed.models import Entry
from campaign.models import Adventure, Campaign, Figure, Keyed
from campaign.seats.models import Seat

MAX_NOTE = 20_000
# A player's longest text, with the longest remarks put back into it on lines of their own.
MAX_STORED = 3 * MAX_NOTE


class Note(Keyed):
    """About the campaign, an adventure or a character. Private to its author and the game masters until handed out."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    adventure = models.ForeignKey(Adventure, models.CASCADE, null=True, related_name="+")
    figure = models.ForeignKey(Figure, models.CASCADE, null=True, related_name="+")
    author = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    title = models.CharField(max_length=100)
    text = models.TextField(max_length=MAX_STORED, blank=True)
    version = models.IntegerField(default=0)
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("note", args=[self.campaign.key, self.key])

    @property
    def is_shared(self) -> bool:
        return any(handout.seat_id is None for handout in self.handouts.all())

    @property
    def table_may_edit(self) -> bool:
        return any(handout.seat_id is None and not handout.read_only for handout in self.handouts.all())


class Version(models.Model):
    """Every text that a note has had, and those that were refused because someone else saved first."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="versions")
    author = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    title = models.CharField(max_length=100)
    text = models.TextField(max_length=MAX_STORED, blank=True)
    at = models.DateTimeField(default=timezone.now)
    # Someone else saved first, so this never became the note's text.
    clashed = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title


class Handout(models.Model):
    """Lets one seat read a note or, with no seat, the whole table. Only the table can be allowed to edit it."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="handout")
    note = models.ForeignKey(Note, models.CASCADE, related_name="handouts")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    read_only = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.note} for {self.seat or 'the table'}"
