"""A rolled total, applied to several figures as damage or healing."""

from collections.abc import Mapping
from typing import Any, TypedDict

from django.db.models import Prefetch, prefetch_related_objects

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.models import Campaign, Figure
from characters.combat.services.damage import combatant
from characters.figure_kinds import in_play
from characters.ledger.history import load_changes
from characters.ledger.writing import add_to, record_edits
from characters.sheets.services import hurt, with_reason
from rolls.presenters import spends_roll
from rolls.services.corrections import objection_to_use
from rolls.services.rolling import reload_roll


class AppliedFacts(TypedDict, total=False):
    spends_roll: bool
    """The roll's own target is among the figures, so the roll cannot be applied to that one again."""


def within_reach(campaign: Campaign) -> list[Any]:
    return in_play(campaign, fights=True)


@master_service
def apply_total(
    act: Act, entry: Entry, halved: Mapping[Figure, bool], *, heals: bool = False, less_armour: bool = True
) -> Entry:
    """`halved` has each figure, and whether it gets only half. Half rounds down, and armour comes off after."""
    presenter = reload_roll(act, entry)
    roll = presenter.roll
    if roll.entry.struck:
        raise Refused("This roll is void. Restore it first.")
    if not presenter.kind.is_amount or roll.total is None or roll.total < 1:
        raise Refused("This roll has no total to apply.")
    if not halved:
        raise Refused("Choose Whole or Half for at least one.")
    present = {each.pk: each for each in within_reach(act.campaign)}
    for figure in halved:
        if figure.pk not in present:
            raise Refused(f"{figure} is no longer at the table.")
    spends = any(figure.pk == roll.target_id for figure in halved)
    if spends and presenter.spent:
        raise Refused(f"This roll has been applied to {roll.target} already.")
    figures = [present[each.pk] for each in halved]
    applied = act.post(
        "applied",
        f"Applied as {'healing' if heals else 'damage'}",
        about=roll.entry,
        quiet=True,
        # An entry about a hidden figure is the game masters' alone.
        figure=figures[0] if all(each.hidden for each in figures) else None,
        data=AppliedFacts(spends_roll=spends),
    )
    for figure, is_half in halved.items():
        target: Any = combatant(act, figure)
        amount, reason = (roll.total // 2, "half") if is_half else (roll.total, "")
        fields: dict[str, Any] = {"about": applied, "quiet": True, "data": {"spends_roll": True}}
        if heals:
            record_edits(act, with_reason("Healed", reason), add_to(target, vitality=amount), **fields)
        else:
            hurt(act, target, amount, less_armour=less_armour, reason=reason, cause=roll, **fields)
    return applied


def objection(applied: Entry) -> str:
    return objection_to_use(applied) if spends_roll(applied) else ""


def load_applied(entries: list[Entry]) -> None:
    """Gives each its `parts`, one for each figure."""
    parts = Entry.objects.filter(kind="ledger").select_related("figure").order_by("id")
    prefetch_related_objects(entries, Prefetch("follow_ups", parts, to_attr="parts"))
    load_changes([part for entry in entries for part in entry.parts])  # type: ignore[attr-defined]
