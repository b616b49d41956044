from django.db import models

from campaign.models.adventures import NotRemoved
from campaign.models.base import MAX_NAME, Keyed
from campaign.models.campaigns import Campaign


class LibraryItem(Keyed):
    """Something prepared for a campaign, which only its game masters see. Its name is unique in its kind, by `fold`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME)
    removed = models.BooleanField(default=False)

    objects = NotRemoved()
    all_objects = models.Manager()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class OpenableItem(LibraryItem):
    """A game master can open it to the players, who may then see it and pick it for their sheets."""

    is_open = models.BooleanField(default=False)

    class Meta:
        abstract = True
