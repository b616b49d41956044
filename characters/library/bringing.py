"""From the library into play. `fields` are those of the one entry that each act makes, as for `Act.post`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from campaign.acts import Act, master_service, service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.models import Figure
from characters.combat.figure_kind import kind_made_from
from characters.combat.services import entrances
from characters.gear.models import Item
from characters.gear.services import MAX_HOLDINGS
from characters.ledger.corrections import LedgerFacts
from characters.ledger.writing import Edit, opened, record_edits
from characters.library.kinds import GEAR
from characters.library.models import LibraryGear, LibraryOpponent

MAX_QUANTITY = Item.stats["quantity"].high


@dataclass(frozen=True)
class Group:
    opponent: LibraryOpponent
    count: int = 1
    hidden: bool = True


@master_service
def bring_out(act: Act, groups: Sequence[Group], *, title: str = "", **fields: Any) -> Entry:
    """The entry is for game masters. Players get a card of their own about those who are not hidden."""
    if any(group.opponent.campaign_id != act.campaign.pk for group in groups):
        raise Refused("That opponent is not in this campaign's library.")
    batches = []
    for group in groups:
        source = group.opponent
        like = kind_made_from(act.game.slug, source).made_from(source)
        batches.append(entrances.Batch(like, source.vitality, source.attacks, group.count, group.hidden, source.traits))
    return entrances.bring_out(act, batches, title, **fields)


def counted(name: object, quantity: int) -> str:
    return f"{quantity} × {name}" if quantity != 1 else str(name)


def new_items(figure: Figure, items: Sequence[dict[str, Any]]) -> list[Edit]:
    """Each is a mapping of an item's stats, with its quantity."""
    if not all(1 <= each["quantity"] <= MAX_QUANTITY for each in items):
        raise Refused(f"Give from 1 to {MAX_QUANTITY:,} of a thing.")
    if items and figure.holdings.filter(held=1).count() + len(items) > MAX_HOLDINGS:
        raise Refused(f"A sheet holds {MAX_HOLDINGS} things at most. Remove something first.")
    return [opened(Item(figure=figure), **values) for values in items]


def record_gain(act: Act, figure: Figure, gained: str, edits: Sequence[Edit], **fields: Any) -> Entry:
    """Whoever can see the gear sees the card, even if what led to it is secret."""
    defaults: dict[str, Any] = {
        "audience": Audience.SHEET,
        "data": LedgerFacts(summary_only=True, loot=True, gained=gained),
    }
    return record_edits(act, f"Added {gained}", *edits, **defaults | fields)


@service
def give(act: Act, gear: LibraryGear, figure: Figure, quantity: int = 1, **fields: Any) -> Entry:
    """A player may take only what is open, for their own sheet or the stash."""
    found = GEAR.offered_to(act.seat).filter(pk=gear.pk).first()
    if found is None:
        raise Refused("That gear is no longer on offer.")
    figure = Figure.objects.get(pk=figure.pk, campaign=act.campaign)
    act.require_control(figure)
    edits = new_items(figure, [found.item_values() | {"quantity": quantity}])
    return record_gain(act, figure, counted(found, quantity), edits, **fields)
