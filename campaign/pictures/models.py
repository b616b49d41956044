from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.models import Campaign, GameSession, Keyed
from campaign.models.pictured import Pictured, validate_digest
from campaign.notes.models import Note
from campaign.pictures.encoding import SIZES, validate_webp

SIDE = [MinValueValidator(1), MaxValueValidator(SIZES["full"].side)]
MAX_FILE_NAME = 255


class Picture(models.Model):
    """One picture in each of its sizes, as WebP. It never changes, and a campaign stores it once."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    digest = models.CharField(max_length=32, validators=[validate_digest])
    width = models.IntegerField(validators=SIDE)
    height = models.IntegerField(validators=SIDE)
    face = models.BinaryField(max_length=SIZES["face"].max_bytes, validators=[validate_webp])
    page = models.BinaryField(max_length=SIZES["page"].max_bytes, validators=[validate_webp])
    full = models.BinaryField(max_length=SIZES["full"].max_bytes, validators=[validate_webp])

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "digest"], name="one_copy_of_a_picture")]

    def __str__(self) -> str:
        return self.digest


class Attachment(Keyed, Pictured):
    """A note's picture, which its text embeds by name. The one without a name is its portrait."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="attachments")
    file_name = models.CharField(max_length=MAX_FILE_NAME, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["note", "file_name"], name="one_picture_per_name")]

    def __str__(self) -> str:
        return self.file_name or "Portrait"


class Showing(Keyed):
    """A picture or a note that was put before everyone. It stays for the recap once it is taken down."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="showings")
    session = models.ForeignKey(GameSession, models.SET_NULL, null=True, related_name="showings")
    # No caption: the name of what a picture belongs to may still be a secret.
    picture = models.CharField(max_length=32, blank=True, validators=[validate_digest])
    note = models.ForeignKey(Note, models.CASCADE, null=True, related_name="+")
    is_up = models.BooleanField(default=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.note or "A picture")
