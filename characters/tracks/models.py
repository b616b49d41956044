from typing import Any, TypedDict

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.feed.models import Entry
from campaign.models import Campaign, Keyed
from campaign.models.base import MAX_NAME

MOST_TRACKS = 4
MOST_MARKERS = 5
FEWEST_STEPS, MOST_STEPS = 2, 20


class Marker(TypedDict):
    number: int
    """Its box in the form, from 1. It stays the same when the marker is renamed, or another is removed."""
    name: str
    """Empty for the one marker of a countdown."""
    step: int


def _is_marker(marker: Any) -> bool:
    return (
        isinstance(marker, dict)
        and {name: type(value) for name, value in marker.items()} == {"number": int, "name": str, "step": int}
        and 1 <= marker["number"] <= MOST_MARKERS
        and len(marker["name"]) <= MAX_NAME
        and 0 <= marker["step"] <= MOST_STEPS
    )


def validate_markers(markers: Any) -> None:
    if not isinstance(markers, list) or not all(map(_is_marker, markers)):
        raise ValidationError("Each marker must have a number, a name and a step.")
    if len({each["number"] for each in markers}) < len(markers):
        raise ValidationError("Two markers have the same number.")


class Track(Keyed):
    """A chase or a countdown, as its standing entries leave it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tracks")
    name = models.CharField(max_length=MAX_NAME)
    steps = models.PositiveSmallIntegerField(
        default=6, validators=[MinValueValidator(FEWEST_STEPS), MaxValueValidator(MOST_STEPS)]
    )
    markers = models.JSONField(default=list, validators=[validate_markers])
    is_open = models.BooleanField(default=False)
    is_on_table = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def marker(self, number: int) -> Marker | None:
        return next((each for each in self.markers if each["number"] == number), None)

    @property
    def is_shown(self) -> bool:
        return self.is_open and self.is_on_table

    @property
    def has_ended(self) -> bool:
        return any(each["step"] == self.steps for each in self.markers)

    @property
    def step_numbers(self) -> range:
        return range(1, self.steps + 1)


class TrackChange(models.Model):
    """Says which track an entry changed, as facts hold no ids."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="track_change")
    track = models.ForeignKey(Track, models.CASCADE, related_name="changes")

    def __str__(self) -> str:
        return self.entry.text


class Board(models.Model):
    """Whether there are tracks to fetch. It is read with the seat, so a page with none makes no query for them."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="track_board")
    has_any = models.BooleanField(default=False)
    has_open = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"The tracks of {self.campaign}"
