"""Erasing campaigns for good."""

from array import array

from campaign.models import Campaign
from campaign.tables import tables

BATCH = 200


def erase(campaign: Campaign) -> None:
    """Newest rows first and a few at a time: one cascade would hold the write lock, and all its rows in memory."""
    for table in reversed(tables().values()):
        ids = array("q", table.rows_of(campaign).reverse().values_list("pk", flat=True).iterator())
        for start in range(0, len(ids), BATCH):
            table.model._base_manager.filter(pk__in=ids[start : start + BATCH].tolist()).delete()
