from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.feed.models import Entry
from campaign.models import Adventure, Campaign, Figure, Keyed
from campaign.seats.models import Seat

MAX_NOTE = 20_000
# A player's longest text, with the longest remarks put back into it on lines of their own.
MAX_STORED = 3 * MAX_NOTE
MAX_TITLE = 100
MAX_LABELS = 30


def validate_labels(labels: object) -> None:
    """For tags and aliases."""
    if not isinstance(labels, list) or not all(isinstance(each, str) and each.strip() for each in labels):
        raise ValidationError("This must be a list of names.")
    if len(labels) > MAX_LABELS or any(len(each) > MAX_TITLE for each in labels):
        raise ValidationError(f"There can be {MAX_LABELS} of these, of up to {MAX_TITLE} characters each.")


class Note(Keyed):
    """About the campaign, an adventure or a character. Private to its author and the game masters until handed out."""

    class Kind(models.TextChoices):
        SCENE = "scene"
        PERSON = "person"
        PLACE = "place"
        FACTION = "faction"
        HANDOUT = "handout"
        OTHER = "other"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    adventure = models.ForeignKey(Adventure, models.CASCADE, null=True, related_name="+")
    figure = models.ForeignKey(Figure, models.CASCADE, null=True, related_name="+")
    author = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    title = models.CharField(max_length=100)
    text = models.TextField(max_length=MAX_STORED, blank=True)
    version = models.IntegerField(default=0)
    removed = models.BooleanField(default=False)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.OTHER.value)
    tags = models.JSONField(default=list, blank=True, validators=[validate_labels])
    # Other names by which links find it. Whoever reads the note may know them.
    aliases = models.JSONField(default=list, blank=True, validators=[validate_labels])
    # A scene's place among those of its adventure.
    position = models.IntegerField(default=0)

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


class PublicWords(models.Model):
    """What every reader can find a note by, if its text holds more. Only the search reads it."""

    note = models.OneToOneField(Note, models.CASCADE, related_name="public_words")
    text = models.TextField()

    class Meta:
        verbose_name_plural = "public words"

    def __str__(self) -> str:
        return self.text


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


class Redirect(models.Model):
    """Where a note's `[[name]]` leads since its target was renamed."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="redirects")
    # Folded, as is `target`.
    name = models.TextField()
    kind = models.CharField(max_length=30)
    # One of these four is set. A name serves for the library, where names are unique and all are equally secret.
    target = models.TextField(blank=True)
    target_note = models.ForeignKey(Note, models.CASCADE, null=True, related_name="+")
    target_figure = models.ForeignKey(Figure, models.CASCADE, null=True, related_name="+")
    target_adventure = models.ForeignKey(Adventure, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["note", "name"], name="one_redirect_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def destination(self) -> tuple[str, int | str]:
        return self.kind, self.target_note_id or self.target_figure_id or self.target_adventure_id or self.target
