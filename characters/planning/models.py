"""Both are one-to-one with what every page reads anyway, so that they cost a sheet no query."""

from datetime import UTC, datetime

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import dateformat, timezone

from campaign.models import Campaign, Figure
from campaign.seats.models import Seat

MOST_CHANGES = 1_000_000


def validate_moment(moment: datetime) -> None:
    if not 2000 <= moment.year < 3000:
        raise ValidationError("This must be between the years 2000 and 2999.")


def in_words(moment: datetime, campaign: Campaign) -> str:
    return dateformat.format(moment.astimezone(campaign.zone), "l j F, H:i T")


class Plan(models.Model):
    """When the campaign meets next, as its newest standing `next_session` entry says."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="plan")
    starts_at = models.DateTimeField(validators=[validate_moment])
    cancelled = models.BooleanField(default=False)
    # For calendars: an evening keeps its number when it moves, and every change raises the sequence, even an Undo.
    evening = models.PositiveIntegerField(default=1, validators=[MaxValueValidator(MOST_CHANGES)])
    sequence = models.PositiveIntegerField(default=0, validators=[MaxValueValidator(MOST_CHANGES)])

    def __str__(self) -> str:
        return in_words(self.starts_at, self.campaign)

    @property
    def is_ahead(self) -> bool:
        return not self.cancelled and self.starts_at > timezone.now()

    @property
    def answers(self) -> list[tuple[str, str]]:
        return Reply.Answer.choices

    @property
    def stamp(self) -> str:
        return self.starts_at.astimezone(UTC).isoformat()


class Reply(models.Model):
    """The last answer of a seat, or of a character whose player has no device."""

    class Answer(models.TextChoices):
        YES = "yes"
        MAYBE = "maybe"
        NO = "no"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="replies")
    seat = models.OneToOneField(Seat, models.CASCADE, null=True, blank=True, related_name="reply")
    figure = models.OneToOneField(Figure, models.CASCADE, null=True, blank=True, related_name="reply")
    answer = models.CharField(max_length=5, choices=Answer)
    # It counts only while the plan is for this very time.
    given_for = models.DateTimeField(validators=[validate_moment])
    evening = models.PositiveIntegerField(default=1, validators=[MaxValueValidator(MOST_CHANGES)])

    class Meta:
        verbose_name_plural = "replies"

    def __str__(self) -> str:
        return f"{self.seat or self.figure}: {self.answer}"
