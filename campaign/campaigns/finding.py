"""The CAMPAIGN of a command line."""

from django.core.management import CommandError

from campaign.models import Campaign
from campaign.text import fold


def find_campaign(wanted: str) -> Campaign:
    campaigns = list(Campaign.objects.filter(deleted_at=None).order_by("id"))
    found = (
        [each for each in campaigns if wanted in (each.key, each.name)]
        or [each for each in campaigns if fold(wanted) == fold(each.name)]
        or [each for each in campaigns if wanted == str(each.pk)]
    )
    if len(found) == 1:
        return found[0]
    listing = "".join(
        f"\n  {each.key}  {each}{' (imported)' if each.imported_at else ''}" for each in found or campaigns
    )
    if found:
        raise CommandError(f'Several campaigns are called "{wanted}". Give the id of one:{listing}')
    raise CommandError(f'No campaign has the name or id "{wanted}". This server has:{listing or " none."}')
