"""The standing changes, in order, give the rules. So a ledger is replayed by the rules of each line's own time."""

from collections.abc import Iterable
from typing import Any, TypedDict

from django.db.models import QuerySet

from campaign.feed.models import Entry
from campaign.models import Campaign
from characters.games.solar_blades.house_rules.storing import from_json
from characters.games.solar_blades.rules.house import ARCHETYPE, BOOK, PLAIN_PARTS, HouseRules
from characters.ledger.book import Book

KIND = "house_rules"


class ChangeFacts(TypedDict):
    parts: list[str]
    to: HouseRules
    """Has the new value of each of those parts."""
    lines: list[str]


def changes_of(campaign: Campaign) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=campaign, kind=KIND).order_by("pk")


def _after(changes: Iterable[Entry]) -> HouseRules:
    parts: dict[str, Any] = {}
    for entry in changes:
        named = (name for name in entry.data["parts"] if name in PLAIN_PARTS or name.startswith(ARCHETYPE))
        parts |= from_json(entry.data["to"]).parts(named)
    return BOOK.with_parts(parts)


def standing_rules(campaign: Campaign) -> HouseRules:
    """Raises ValueError if the changes do not go together."""
    return _after(changes_of(campaign).filter(struck=False))


def rules_at(book: Book) -> HouseRules:
    if book.place is None or book.sheet.stored_rules is None:
        return book.sheet.house
    if KIND not in book.notes:
        book.notes[KIND] = list(changes_of(book.campaign).filter(struck=False))
    earlier = [each for each in book.notes[KIND] if each.pk < book.place]
    if (KIND, len(earlier)) not in book.notes:
        try:
            book.notes[KIND, len(earlier)] = _after(earlier)
        except ValueError:
            # With a change between them undone, two Archetypes can have had one name for a while.
            book.notes[KIND, len(earlier)] = book.sheet.house
    return book.notes[KIND, len(earlier)]
