from typing import Any

from django.urls import reverse

from campaign.library_kinds import LibraryKind
from campaign.searchable import Result, Searchable, strings_in
from campaign.seats.models import Seat


def searchable_library(kind: LibraryKind, heading: str, *texts: str) -> Searchable:
    def result(seat: Seat, row: Any) -> Result:
        url = reverse(kind.item_url, args=[seat.campaign.key, row.key])
        return Result(row.name, url, strings_in([getattr(row, column) for column in texts]))

    return Searchable(
        f"library_{kind.slug}",
        heading,
        kind.model,
        lambda seat: kind.rows(seat.campaign),
        result,
        position=80,
        titles=("name",),
        texts=texts,
        masters_only=True,
    )
