"""Maturity Units, and the XP of Strength and Agility. Each entry keeps the rate of its moment, for replays."""

from collections.abc import Sequence
from typing import Any

from campaign.acts import Act, master_service
from campaign.errors import Refused
from campaign.models import Entry
from characters.games.lightraiders import rules
from characters.games.lightraiders.models import COLUMNS, Raider, Settings, unit_of
from characters.ledger.writing import add_to, fresh, record
from characters.services.sheets import with_reason
from characters.training.services.skills import scores_changed


def _apply(points: int, units: int, facts: dict[str, Any]) -> tuple[int, int]:
    # A point bought by hand can have cost units that were taken back since.
    return rules.grow(points + facts["by_hand"], units, max(facts["units"], -units), facts["rate"])


def _replay(raider: Raider, code: str) -> tuple[int, int]:
    """The points that the standing entries of one score bring, and the units left over."""
    # A character from another campaign arrives with units.
    opening = raider.changes.filter(entry__kind="opening", stat=f"{COLUMNS[code]}_units").first()
    points, units = 0, opening.after if opening else 0
    for entry in raider.entries.filter(kind="maturity", struck=False, data__code=code).order_by("id"):
        points, units = _apply(points, units, entry.data)
    return points, units


def _write(act: Act, raider: Raider, code: str, text: str, points: int, units: int, **fields: Any) -> Entry:
    column = COLUMNS[code]
    entry = record(act, text, add_to(raider, **{column: points, f"{column}_units": units}), **fields)
    scores_changed(act, raider, entry)
    return entry


def _enter(act: Act, raider: Raider, code: str, text: str, units: int, by_hand: int = 0) -> Entry:
    rate, held = Settings.objects.get(campaign=act.campaign).rate_for(code), units_of(raider, code)
    facts = {"code": code, "score": rules.CORE_SCORES[code], "unit": unit_of(code)}
    terms = {"units": units, "rate": rate, "by_hand": by_hand}
    points, left = _apply(0, held, terms)
    milestone = {"milestone": True} if points else {}
    if points:
        text = f"{facts['score']} rises to {raider.scores[code] + points}. {text}"
    return _write(act, raider, code, text, points, left - held, kind="maturity", data=facts | terms | milestone)


def units_of(raider: Raider, code: str) -> int:
    return getattr(raider, f"{COLUMNS[code]}_units")


def _amount(units: int, code: str) -> str:
    return f"{units} {unit_of(code).removesuffix('s') if units == 1 else unit_of(code)}"


@master_service
def award(act: Act, raiders: Sequence[Raider], code: str, units: int, reason: str = "") -> Entry:
    text = with_reason(f"+{_amount(units, code)} for {rules.CORE_SCORES[code]}", reason)
    entries = [_enter(act, fresh(act, each), code, text, units) for each in raiders]
    return entries[0]


@master_service
def raise_by_hand(act: Act, raider: Raider, code: str, cost: int) -> Entry:
    raider = fresh(act, raider)
    if cost > units_of(raider, code):
        raise Refused(f"{raider} has only {_amount(units_of(raider, code), code)} there.")
    return _enter(act, raider, code, f"Raised by hand, for {_amount(cost, code)}", -cost, by_hand=1)


def apply_rates(act: Act) -> None:
    """Units that added up before there was a rate become points now."""
    settings = Settings.objects.get(campaign=act.campaign)
    for raider in Raider.objects.filter(campaign=act.campaign):
        for code in rules.CORE_SCORES:
            if (rate := settings.rate_for(code)) and units_of(raider, code) >= rate:
                _enter(act, raider, code, f"{_amount(rate, code)} now make a point", 0)


def _strike(entry: Entry, struck: bool) -> None:
    Entry.objects.filter(pk=entry.pk).update(struck=struck)
    entry.changes.update(undone=struck)


def _set_standing(act: Act, entry: Entry, stands: bool, kind: str) -> Entry:
    """The score and its units become what they would have been with this entry in its place, or without it."""
    raider, code = Raider.objects.get(pk=entry.figure_id or 0), entry.data["code"]
    points, units = _replay(raider, code)
    _strike(entry, not stands)
    points_now, units_now = _replay(raider, code)
    text = f"{'Redid' if stands else 'Undid'}: {entry.text}"
    return _write(act, raider, code, text, points_now - points, units_now - units, kind=kind, about=entry)


def undo(act: Act, entry: Entry) -> Entry:
    return _set_standing(act, entry, False, "maturity_undone")


def redo(act: Act, undoing: Entry) -> Entry:
    assert undoing.about
    _strike(undoing, True)
    return _set_standing(act, undoing.about, True, "reversal")
