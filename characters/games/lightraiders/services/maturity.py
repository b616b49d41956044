"""Maturity Units, and the XP of Strength and Agility."""

from collections.abc import Sequence
from typing import Any, TypedDict

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from characters.adventures.services import periods
from characters.games.lightraiders import rules
from characters.games.lightraiders.models import COLUMNS, Raider, Settings, amount, unit_of
from characters.games.lightraiders.operations import ApplyRates, Grow, Lose
from characters.ledger import writing
from characters.ledger.models import Change
from characters.ledger.writing import ask, fresh
from characters.sheets.services import with_reason
from characters.training.services.skills import scores_changed


class MaturityFacts(TypedDict, total=False):
    score: str
    unit: str
    units: int
    milestone: bool
    """A score rose or fell."""


def _post(act: Act, raider: Raider, lines: list[Change], text: str, **facts: Any) -> Entry:
    moved = [line for line in lines if line.stat in COLUMNS.values()]
    text = " ".join(
        [*(f"{each.label} {'rises' if each.delta > 0 else 'falls'} to {each.after}." for each in moved), text]
    )
    if moved:
        facts["milestone"] = True
    entry = writing.post(act, text, lines, kind="maturity", figure=raider, data=facts)
    scores_changed(act, raider, entry)
    return entry


def _enter(act: Act, raider: Raider, code: str, text: str, units: int, by_hand: int = 0) -> Entry:
    growth = Grow(code, Settings.objects.get(campaign=act.campaign).rate_for(code), by_hand)
    lines = writing.apply(act, [ask(raider, growth, f"{COLUMNS[code]}_units", units)])
    return _post(act, raider, lines, text, score=rules.CORE_SCORES[code], unit=unit_of(code), units=units)


@master_service
def award(act: Act, raiders: Sequence[Raider], code: str, units: int, reason: str = "") -> Entry:
    text = with_reason(f"+{amount(units, code)} for {rules.CORE_SCORES[code]}", reason)
    entries = [_enter(act, fresh(act, each), code, text, units) for each in raiders]
    return entries[0]


@master_service
def raise_by_hand(act: Act, raider: Raider, code: str, cost: int) -> Entry:
    return _enter(act, fresh(act, raider), code, f"Raised by hand, for {amount(cost, code)}", -cost, by_hand=1)


@master_service
def take(act: Act, raiders: Sequence[Raider], code: str, units: int, reason: str = "") -> Entry:
    name, loss = rules.CORE_SCORES[code], Lose(code, Settings.objects.get(campaign=act.campaign).rate_for(code))
    text, entries = with_reason(f"−{amount(units, code)} from {name}", reason), []
    for raider in (fresh(act, each) for each in raiders):
        lines = writing.apply(act, [ask(raider, loss, f"{COLUMNS[code]}_units", -units)])
        entries.append(_post(act, raider, lines, text))
    return entries[0]


@master_service
def lower_by_hand(act: Act, raider: Raider, code: str, worth: int) -> Entry:
    """A point is given up for what it is `worth`, which pays what a loss has left owing."""
    raider = fresh(act, raider)
    if raider.scores[code] <= 1:
        raise Refused(f"{rules.CORE_SCORES[code]} cannot fall below 1.")
    fall = Grow(code, Settings.objects.get(campaign=act.campaign).rate_for(code), by_hand=-1)
    lines = writing.apply(act, [ask(raider, fall, f"{COLUMNS[code]}_units", worth)])
    return _post(act, raider, lines, f"Lowered by hand, for {amount(worth, code)}")


def apply_rates(act: Act) -> None:
    settings, idle = Settings.objects.get(campaign=act.campaign), list[Change]()
    if not (settings.units_per_point or settings.xp_per_point):
        return
    for raider in Raider.objects.filter(campaign=act.campaign):
        lines = writing.apply(act, [ask(raider, ApplyRates(settings.units_per_point, settings.xp_per_point))])
        if any(line.has_moved for line in lines):
            _post(act, raider, lines, "By the new rate")
        else:
            idle += lines
    periods.mark(act, idle, None)
