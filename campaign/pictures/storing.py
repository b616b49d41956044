"""A campaign's stock of pictures."""

from dataclasses import asdict

from django.db.models import QuerySet, Sum
from django.db.models.functions import Length

from campaign.acts import Act
from campaign.exceptions import Refused
from campaign.models import Campaign
from campaign.models.pictured import Pictured
from campaign.pictures.encoding import MEGABYTE, Encoded
from campaign.pictures.models import Picture
from campaign.tables import tables

MAX_TOTAL = 100 * MEGABYTE


def bytes_used(campaign: Campaign) -> int:
    return campaign.pictures.aggregate(used=Sum(Length("face") + Length("page") + Length("full")))["used"] or 0


def store(act: Act, encoded: Encoded) -> str:
    """Returns its digest. Give that to something in the same act, as pictures that nothing has are dropped."""
    if not act.campaign.pictures.filter(digest=encoded.digest).exists():
        _make_room(act.campaign, len(encoded.face) + len(encoded.page) + len(encoded.full))
        Picture.objects.create(campaign=act.campaign, digest=encoded.digest, **asdict(encoded))
    return encoded.digest


def stored(campaign: Campaign, digest: str) -> Encoded | None:
    row = campaign.pictures.filter(digest=digest).first()
    return Encoded(row.width, row.height, bytes(row.face), bytes(row.page), bytes(row.full)) if row else None


def _holders(campaign: Campaign) -> list[QuerySet]:
    pictured = (table for table in tables().values() if issubclass(table.model, Pictured))
    return [table.rows_of(campaign).order_by() for table in pictured if "picture" in table.columns]


def drop_unused(campaign: Campaign) -> None:
    unused = campaign.pictures.exclude(digest__in=campaign.showings.values("picture"))
    for rows in _holders(campaign):
        unused = unused.exclude(digest__in=rows.values("picture")).exclude(digest__in=rows.values("earlier_picture"))
    unused.delete()


def _make_room(campaign: Campaign, needed: int) -> None:
    if bytes_used(campaign) + needed <= MAX_TOTAL:
        return
    for rows in _holders(campaign):
        rows.exclude(earlier_picture="").update(earlier_picture="")
    drop_unused(campaign)
    if bytes_used(campaign) + needed > MAX_TOTAL:
        raise Refused(f"A campaign's pictures may take {MAX_TOTAL // MEGABYTE} MB. Remove some to make room.")
