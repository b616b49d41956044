from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from campaign.acts import lock_campaign
from campaign.models import Campaign
from characters.ledger.audit import audit


class Command(BaseCommand):
    help = "Replay every ledger and compare it with the sheets."

    def handle(self, *args: Any, **options: Any) -> None:
        campaign_ids, differences = list(Campaign.objects.filter(deleted_at=None).values_list("pk", flat=True)), 0
        for campaign_id in campaign_ids:
            # Under the lock, so that an act in progress is not mistaken for a difference.
            with transaction.atomic():
                campaign = lock_campaign(campaign_id)
                found = audit(campaign)
            for difference in found:
                self.stdout.write(f"{campaign}, {difference}")
            differences += len(found)
        if differences:
            raise CommandError(f"The ledgers and the sheets differ. Differences: {differences}.")
        self.stdout.write(f"Every ledger agrees with its sheet. Campaigns checked: {len(campaign_ids)}.")
