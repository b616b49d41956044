"""Makes a kind of entry searchable by its text."""

from typing import Any

from django.db.models import QuerySet

from campaign.feed.audiences import entries_for
from campaign.feed.cards import Card
from campaign.feed.models import Entry
from campaign.searchable import Result, Searchable
from campaign.seats.models import Seat


def searchable_entries(kind: str, heading: str, position: int, **options: Any) -> Searchable:
    return Searchable(kind, heading, Entry, _standing, _result, position, texts=("text",), entry_kind=kind, **options)


def _standing(seat: Seat) -> QuerySet[Entry]:
    return entries_for(seat).filter(struck=False).select_related("author", "figure", "recipient")


def _result(seat: Seat, entry: Entry) -> Result:
    card = Card(entry, seat)
    return Result(card.who, card.url, entry.text, context=" · ".join(filter(None, (card.audience, card.when))))
