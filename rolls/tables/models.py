from django.db import models

from campaign.models.library import LibraryItem


class RandomTable(LibraryItem):
    dice = models.CharField(max_length=60)
    # In order, as [low, high, text]. An open end is null.
    rows = models.JSONField(default=list)
