from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse

from campaign.feed.models import Entry
from campaign.models.library import LibraryItem
from rolls.models import Roll
from rolls.tables.rows import Row, TableError, require_fit
from rolls.tables.validators import validate_dice, validate_rows


class RandomTable(LibraryItem):
    dice = models.CharField(max_length=60, validators=[validate_dice])
    # In order, as [low, high, text]. An open end is null.
    rows = models.JSONField(default=list, validators=[validate_rows])

    def get_absolute_url(self) -> str:
        return reverse("random_table", args=[self.campaign.key, self.key])

    def read_rows(self) -> list[Row]:
        return [Row.from_stored(row) for row in self.rows]

    def clean(self) -> None:
        try:
            validate_dice(self.dice)
            validate_rows(self.rows)
        except ValidationError:
            return  # `clean_fields` reports these.
        try:
            require_fit(self.dice, self.read_rows())
        except TableError as error:
            raise ValidationError(str(error)) from None


class TableRoll(models.Model):
    """The table that a roll was made on, for Repeat and for the list of recent tables."""

    roll = models.OneToOneField(Roll, models.CASCADE, primary_key=True, related_name="+")
    table = models.ForeignKey(RandomTable, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.roll)


class ResultUse(models.Model):
    """Something that a result named has been put into play, for as long as `entry` stands."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="+")
    roll = models.ForeignKey(Roll, models.CASCADE, related_name="+")
    # The kind and name of the `Mention`.
    kind = models.CharField(max_length=30)
    name = models.CharField(max_length=60)

    def __str__(self) -> str:
        return self.name
