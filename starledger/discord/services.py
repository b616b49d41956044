"""Connecting a campaign. None of this is posted to the feed, which is exported."""

from django.db import transaction
from django.utils import timezone

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from starledger.discord.models import Webhook
from starledger.discord.sender import dispatcher


@master_service
def configure(act: Act, address: str, changes: dict[str, bool]) -> None:
    """An empty address keeps the present one. What happened before a choice was ticked is not posted."""
    latest = act.campaign.entries.order_by("-id").values_list("id", flat=True).first() or 0
    starts: dict[str, dict[str, object]] = {
        "posts_recaps": {"recaps_since": timezone.now()},
        "posts_next_session": {"next_session_after": latest},
        "posts_rolls": {"rolls_after": latest},
    }
    row = Webhook.objects.filter(campaign=act.campaign)
    webhook = row.first()
    if address and (webhook is None or webhook.address != address):
        kept = {name: getattr(webhook, name) for name in starts} if webhook else {}
        row.delete()
        webhook = Webhook.objects.create(
            campaign=act.campaign, address=address, cursor=latest, next_session_after=latest, **kept
        )
    elif address:
        row.update(is_stopped=False)
    if webhook:
        for name, is_on in changes.items():
            if is_on != getattr(webhook, name):
                row.update(**{name: is_on}, **starts[name])
        transaction.on_commit(dispatcher.start)


@master_service
def ask_for_test(act: Act) -> None:
    row = Webhook.objects.filter(campaign=act.campaign)
    if not row.update(wants_test=True, is_stopped=False):
        raise Refused("Discord has been disconnected. Paste an address and save it first.")
    transaction.on_commit(dispatcher.start)


def disconnect(campaign_id: int) -> None:
    """What has been posted stays in Discord."""
    Webhook.objects.filter(campaign=campaign_id).delete()
