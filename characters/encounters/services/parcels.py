from collections.abc import Sequence
from typing import Any

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.feed.undo import InTheWay
from campaign.models import Figure
from campaign.text import listed
from characters.encounters.models import Gift, Loot, Parcel
from characters.encounters.services.preparing import still_prepared
from characters.ledger.operations import AddAll
from characters.ledger.writing import ask
from characters.library.bringing import new_items, record_gain
from characters.rulebook import rulebook


def ungiven(parcel: Parcel) -> list[Loot]:
    given = Gift.objects.filter(loot__parcel=parcel, entry__struck=False).values("loot")
    return list(parcel.loot.exclude(pk__in=given).select_related("gear"))


def _as_item(act: Act, loot: Loot) -> dict[str, Any]:
    if loot.gear:
        return loot.gear.item_values() | {"quantity": loot.quantity}
    load = 0 if loot.is_money else rulebook(act.campaign).usual_load
    return {"name": loot.name, "note": loot.note, "quantity": loot.quantity, "load": load}


@master_service
def give(act: Act, parcel: Parcel, chosen: Sequence[Loot], receiver: Figure) -> Entry:
    """The card names what was given, and never the parcel. A figure with no purse keeps money as an item."""
    loot = [each for each in ungiven(still_prepared(parcel)) if each in chosen]
    if not loot or len(loot) < len(set(chosen)):
        raise Refused("Some of that has left the parcel already. Look again.")
    game, receiver = rulebook(act.campaign), Figure.objects.get(pk=receiver.pk, campaign=act.campaign)
    purse = game.sheets(act.campaign).filter(pk=receiver.pk).first() if game.money_stat else None
    money = [each for each in loot if each.is_money and purse]
    edits = new_items(receiver, [_as_item(act, each) for each in loot if each not in money])
    if purse and money:
        edits.append(ask(purse, AddAll(), game.money_stat, sum(each.quantity for each in money)))
    gained = listed(loot)
    entry = record_gain(act, receiver, str(gained), edits, kind="parcel")
    Gift.objects.bulk_create(Gift(entry=entry, loot=each) for each in loot)
    return entry


def give_again(act: Act, entry: Entry, correction: Entry) -> None:
    others = Gift.objects.filter(loot__gifts__entry=entry, entry__struck=False).exclude(entry=entry)
    if other := others.select_related("entry").first():
        raise InTheWay(act.seat, other.entry, "The same loot has been given again since.")
