from django.db import models

from campaign.feed.models import Entry
from campaign.seats.models import Seat


class Star(models.Model):
    """Someone wants a moment in its session's recap. It is seen by whoever may read the entry."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="stars", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "seat"], name="one_star_each")]

    def __str__(self) -> str:
        return f"Starred by {self.seat}"
