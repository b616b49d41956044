from django.db import models
from django.utils import timezone

from campaign.models.base import Keyed
from campaign.seats.models import Seat


class Connection(Keyed):
    """An open live stream. The server that holds it keeps `seen_at` fresh; deleting the row ends it."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="connections")
    session_key = models.CharField(max_length=40)
    server = models.CharField(max_length=16, db_index=True)
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        app_label = "campaign"

    def __str__(self) -> str:
        return f"Stream of {self.seat}"
