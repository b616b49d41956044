from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models import Keyed
from campaign.notes.models import Note
from campaign.seats.models import Seat
from campaign.vault.files import is_safe
from campaign.vault.limits import MAX_NOTE_FILE, MAX_PATH


def validate_path(path: object) -> None:
    if not isinstance(path, str) or not is_safe(path):
        raise ValidationError("This must be a path inside a folder.")


def validate_pictures(pictures: object) -> None:
    pairs = pictures.values() if isinstance(pictures, dict) else [None]
    for pair in pairs:
        if not isinstance(pair, list) or len(pair) != 2 or not isinstance(pair[1], str):
            raise ValidationError("This must give each picture's path and checksum.")
        validate_path(pair[0])


class Source(models.Model):
    """The file from which a note came. A long file has one for each part, and the first holds the details."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="sources")
    path = models.CharField(max_length=MAX_PATH, validators=[validate_path])
    part = models.IntegerField(default=0)
    original = models.TextField(max_length=MAX_NOTE_FILE, blank=True)
    pictures = models.JSONField(default=dict, blank=True, validators=[validate_pictures])
    # A checksum of the notes as the import left them, to tell whether they have been edited since.
    state = models.CharField(max_length=32, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["note"], name="one_source_of_a_note")]

    def __str__(self) -> str:
        return self.path


class Batch(Keyed):
    """One upload, from its preview to its report."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    is_started = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("notes_import", args=[self.seat.campaign.key, self.key])


class Item(Keyed):
    """One file, and what is to become of it."""

    class Status(models.TextChoices):
        HELD = "held", "For you to decide"
        SKIPPED = "skipped", "Skipped"
        NEW = "new", "New"
        UPDATED = "updated", "Updated"
        SAME = "same", "Unchanged"

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="items")
    path = models.TextField()
    title = models.TextField(blank=True)
    status = models.CharField(max_length=10, choices=Status)
    reason = models.TextField(blank=True)
    is_pending = models.BooleanField(default=False)
    note = models.ForeignKey(Note, models.SET_NULL, null=True, related_name="+")
    # A `planning.Plan`, until it has been carried out.
    plan = models.JSONField(null=True)
    # Its plan's redirects, from when its note is written until the notes that they lead to are.
    redirects = models.JSONField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.path


class WaitingPicture(models.Model):
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="pictures")
    path = models.TextField()
    is_encoded = models.BooleanField(default=False)
    # The file, and then its `Encoded` as MessagePack. Empty if it was refused.
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.path
