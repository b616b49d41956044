"""Gear, counters, conditions and whatever else a game lets players add to a sheet."""

from typing import Any

from campaign.acts import Act, service
from campaign.errors import Refused
from campaign.models import Audience, Entry, Figure
from characters.ledger.writing import add_to, fresh, opened, record, set_to
from characters.models import Holding, Item, SavedRoll
from rolls.services.rolling import roll_dice
from rolls.throwing import Throw

MAX_HOLDINGS = 300


def still_held(act: Act, holding: Any) -> Any:
    holding = fresh(act, holding)
    if not holding.held:
        raise Refused(f"{holding} is no longer on this sheet.")
    return holding


def _require_room(figure: Figure) -> None:
    if figure.holdings.filter(held=1).count() >= MAX_HOLDINGS:
        raise Refused(f"A sheet holds {MAX_HOLDINGS} things at most. Remove something first.")


@service
def add(act: Act, figure: Figure, model: type[Holding], values: dict[str, Any]) -> Entry:
    figure = Figure.objects.get(pk=figure.pk)
    if not hasattr(figure, "stash"):
        act.require_control(figure)
    _require_room(figure)
    count = f"{values['quantity']} × " if values.get("quantity", 1) != 1 else ""
    edit = opened(model(figure=figure), **values)
    facts = {"summary_only": True, "loot": model is Item}
    return record(act, f"Added {count}{values['name']}", edit, data=facts)


@service
def edit(act: Act, holding: Holding, values: dict[str, Any]) -> Entry | None:
    holding = still_held(act, holding)
    values = {name: value for name, value in values.items() if getattr(holding, name) != value}
    return record(act, f"Changed {holding}", set_to(holding, **values)) if values else None


@service
def remove(act: Act, holding: Holding) -> Entry:
    holding = still_held(act, holding)
    return record(act, f"Removed {holding}", set_to(holding, held=0), data={"summary_only": True})


@service
def step(act: Act, holding: Holding, stat: str, by: int) -> Entry:
    """The plus and minus buttons."""
    holding = still_held(act, holding)
    if stat not in holding.stats or not holding.stats[stat].is_quantity:
        raise Refused(f"{holding} has no such number.")
    low, high = holding.bounds(stat)
    if not low <= getattr(holding, stat) + by <= high:
        raise Refused(f"{holding.label_of(stat)} cannot go {'higher' if by > 0 else 'lower'}.")
    return record(act, f"Changed {holding}", add_to(holding, **{stat: by}))


@service
def wear(act: Act, item: Item, worn: bool) -> Entry:
    item = still_held(act, item)
    if not item.armour or bool(item.worn) == worn:
        raise Refused(f"{item} cannot be {'put on' if worn else 'taken off'}.")
    others = Item.objects.filter(figure=item.figure, held=1, worn=1) if worn else []
    edits = [set_to(item, worn=worn), *(set_to(other, worn=0) for other in others)]
    return record(act, f"{'Put on' if worn else 'Took off'} {item}", *edits, data={"summary_only": True})


@service
def hand(act: Act, item: Item, receiver: Figure, quantity: int) -> Entry:
    item = still_held(act, item)
    if receiver.pk == item.figure_id:
        raise Refused(f"{receiver} has that already.")
    if not 1 <= quantity <= item.quantity:
        raise Refused(f"There are only {item.quantity} to hand over.")
    nature = {name: getattr(item, name) for name in item.stats.keys() - {"held", "quantity", "worn"}}
    if same := Item.objects.filter(figure=receiver, held=1, **nature).first():
        if same.quantity + quantity > same.bounds("quantity")[1]:
            raise Refused(f"{receiver} cannot hold that many.")
        received = add_to(same, quantity=quantity)
    else:
        _require_room(receiver)
        received = opened(Item(figure=receiver), quantity=quantity, **nature)
    left = item.quantity - quantity
    given = set_to(item, quantity=left) if left else set_to(item, quantity=0, held=0, worn=0)
    text = f"Handed {f'{quantity} × ' if quantity > 1 else ''}{item} to {receiver}"
    # Undoing half of a hand-over would make or lose an item.
    facts = {"summary_only": True, "must_undo_whole": True}
    return record(act, text, given, received, audience=Audience.EVERYONE, data=facts)


@service
def roll_saved(act: Act, saved: SavedRoll, throw: Throw) -> Entry:
    saved = still_held(act, saved)
    return roll_dice(act, saved.notation, throw, saved.figure, saved.name)
