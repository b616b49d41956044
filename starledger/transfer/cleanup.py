"""The periodic task that erases deleted campaigns and failed imports."""

from datetime import timedelta

from django.utils import timezone

from campaign.campaigns.erasing import erase
from campaign.models import Campaign
from campaign.models.campaigns import KEPT_AFTER_DELETION
from starledger.transfer.models import INTERRUPTED, SILENCE, Import

REPORTS_KEPT = timedelta(days=1)


def purge() -> int:
    """Erase the campaigns that can no longer be restored, and the rows of interrupted imports. Returns how many."""
    now = timezone.now()
    Import.objects.unfinished().filter(heard_at__lte=now - SILENCE).update(error=INTERRUPTED)
    leftovers = Campaign.objects.filter(pk__in=Import.objects.exclude(error="").values("campaign"))
    doomed = list(leftovers | Campaign.objects.filter(deleted_at__lte=now - KEPT_AFTER_DELETION))
    for campaign in doomed:
        erase(campaign)
    Import.objects.filter(heard_at__lt=now - REPORTS_KEPT).delete()
    return len(doomed)
