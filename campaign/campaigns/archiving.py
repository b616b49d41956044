"""Archiving, deleting and bringing back a campaign. These use no `Act`, as an archived campaign refuses acts."""

from django.db import transaction
from django.utils import timezone

from campaign.accounts.models import OneUseLink
from campaign.acts import Act
from campaign.exceptions import Refused
from campaign.live.connections import disconnect
from campaign.live.models import Connection
from campaign.models.campaigns import KEPT_AFTER_DELETION
from campaign.seats.models import Seat, SeatClaim


def _as_master(seat: Seat) -> Act:
    act = Act.begin(seat)
    act.require_master()
    if not Seat.objects.unchanged(seat).exists():
        raise Refused("Your seat in this campaign has just changed. Reload the page.")
    return act


@transaction.atomic
def set_archived(seat: Seat, archived: bool) -> None:
    act = _as_master(seat)
    if archived != bool(act.campaign.archived_at):
        act.campaign.archived_at = timezone.now() if archived else None
        act.campaign.save(update_fields=["archived_at"])
        act.notice("Archived the campaign." if archived else "Took the campaign out of the archive.")


@transaction.atomic
def delete(seat: Seat) -> None:
    campaign = _as_master(seat).campaign
    campaign.deleted_at = campaign.deleted_at or timezone.now()
    campaign.save(update_fields=["deleted_at"])
    disconnect(Connection.objects.filter(seat__campaign=campaign))
    SeatClaim.objects.filter(seat__campaign=campaign).delete()
    OneUseLink.objects.filter(seat__campaign=campaign).delete()


@transaction.atomic
def bring_back(seat: Seat) -> None:
    campaign = _as_master(seat).campaign
    if campaign.deleted_at and campaign.erased_at <= timezone.now():
        raise Refused(f"{campaign} was deleted more than {KEPT_AFTER_DELETION.days} days ago, and is gone.")
    campaign.deleted_at = None
    campaign.save(update_fields=["deleted_at"])
