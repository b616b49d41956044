"""Gear, counters, conditions and whatever else a game lets players add to a sheet."""

from typing import Any

from campaign.acts import Act, service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.models import Figure
from characters.gear.models import Holding, Item, SavedRoll
from characters.gear.operations import Give, Receive, Wear, nature_of
from characters.ledger.corrections import LedgerFacts
from characters.ledger.writing import add_to, ask, fresh, opened, real_changes, record_edits, set_to
from rolls.dice_source import Throw
from rolls.services.rolling import roll_dice

MAX_HOLDINGS = 300


def still_held(act: Act, holding: Any) -> Any:
    holding = fresh(act, holding)
    if not holding.held:
        raise Refused(f"{holding} is no longer on this sheet.")
    return holding


def require_room(figure: Figure) -> None:
    if figure.holdings.filter(held=1).count() >= MAX_HOLDINGS:
        raise Refused(f"A sheet holds {MAX_HOLDINGS} things at most. Remove something first.")


@service
def add(act: Act, figure: Figure, model: type[Holding], values: dict[str, Any]) -> Entry:
    figure = Figure.objects.get(pk=figure.pk)
    act.require_control(figure)
    require_room(figure)
    count = f"{values['quantity']} × " if values.get("quantity", 1) != 1 else ""
    holding = model(figure=figure)
    edit = opened(holding, **holding.link(values))
    gained = f"{count}{values['name']}"
    facts = LedgerFacts(summary_only=True, loot=model is Item, gained=gained)
    return record_edits(act, f"Added {gained}", edit, data=facts)


@service
def edit(act: Act, holding: Holding, values: dict[str, Any]) -> Entry | None:
    holding = still_held(act, holding)
    values = real_changes(holding, values)
    return record_edits(act, f"Changed {holding}", set_to(holding, **values)) if values else None


@service
def remove(act: Act, holding: Holding) -> Entry:
    holding = still_held(act, holding)
    return record_edits(act, f"Removed {holding}", set_to(holding, held=0), data={"summary_only": True})


@service
def step(act: Act, holding: Holding, stat: str, by: int) -> Entry:
    """The plus and minus buttons."""
    holding = still_held(act, holding)
    if stat not in holding.stats or not holding.stats[stat].is_quantity:
        raise Refused(f"{holding} has no such number.")
    low, high = holding.bounds(stat)
    if not low <= getattr(holding, stat) + by <= high:
        raise Refused(f"{holding.label_of(stat)} cannot go {'higher' if by > 0 else 'lower'}.")
    return record_edits(act, f"Changed {holding}", add_to(holding, **{stat: by}))


@service
def wear(act: Act, item: Item, worn: bool) -> Entry:
    item = still_held(act, item)
    if not item.armour or bool(item.worn) == worn:
        raise Refused(f"{item} cannot be {'put on' if worn else 'taken off'}.")
    edit = ask(item, Wear(), "worn", 1) if worn else set_to(item, worn=0)
    return record_edits(act, f"{'Put on' if worn else 'Took off'} {item}", edit, data={"summary_only": True})


@service
def hand(act: Act, item: Item, receiver: Figure, quantity: int) -> Entry:
    item = still_held(act, item)
    if receiver.pk == item.figure_id:
        raise Refused(f"{receiver} has that already.")
    nature = nature_of(item)
    pile = Item.objects.filter(figure=receiver, held=1, **nature).first()
    if pile is None:
        require_room(receiver)
        texts = {name: value for name, value in nature.items() if item.stats[name].is_text}
        pile = Item.objects.create(figure=receiver, **texts)
    edits = ask(item, Give(nature), "quantity", quantity), ask(pile, Receive(nature), "quantity", quantity)
    text = f"Handed {f'{quantity} × ' if quantity > 1 else ''}{item} to {receiver}"
    return record_edits(act, text, *edits, audience=Audience.EVERYONE, data={"summary_only": True})


@service
def roll_saved(act: Act, saved: SavedRoll, throw: Throw) -> Entry:
    saved = still_held(act, saved)
    return roll_dice(act, saved.notation, throw, saved.figure, saved.name)
