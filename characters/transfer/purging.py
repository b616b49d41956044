"""Erasing campaigns for good."""

from array import array
from datetime import timedelta

from django.utils import timezone

from campaign.models import Campaign
from campaign.models.campaigns import KEPT_AFTER_DELETION
from characters.transfer.models import INTERRUPTED, SILENCE, Import
from characters.transfer.tables import tables

BATCH = 200
REPORTS_KEPT = timedelta(days=1)


def purge() -> int:
    """Erase the campaigns whose time in the bin is up, and whatever killed imports left. Returns how many."""
    now = timezone.now()
    Import.objects.unfinished().filter(heard_at__lte=now - SILENCE).update(error=INTERRUPTED)
    leftovers = Campaign.objects.filter(pk__in=Import.objects.exclude(error="").values("campaign"))
    doomed = list(leftovers | Campaign.objects.filter(deleted_at__lte=now - KEPT_AFTER_DELETION))
    for campaign in doomed:
        erase(campaign)
    Import.objects.filter(heard_at__lt=now - REPORTS_KEPT).delete()
    return len(doomed)


def erase(campaign: Campaign) -> None:
    """Newest rows first and a few at a time: one cascade would hold the write lock, and all its rows in memory."""
    for table in reversed(tables().values()):
        ids = array("q", table.rows_of(campaign).reverse().values_list("pk", flat=True).iterator())
        for start in range(0, len(ids), BATCH):
            table.model._base_manager.filter(pk__in=ids[start : start + BATCH].tolist()).delete()
