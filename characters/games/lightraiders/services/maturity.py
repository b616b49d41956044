"""Maturity Units, and the XP of Strength and Agility. Each entry keeps the rate of its moment, for replays."""

from collections.abc import Iterable, Sequence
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


def replay(entries: Iterable[Entry]) -> tuple[int, int]:
    """The points that these entries of one score bring, and the units left over."""
    points = units = 0
    for entry in entries:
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


def undo(act: Act, entry: Entry) -> Entry:
    """The score and its units become what they would have been without this entry."""
    raider, code = Raider.objects.get(pk=entry.figure_id or 0), entry.data["code"]
    standing = list(raider.entries.filter(kind="maturity", struck=False, data__code=code).order_by("id"))
    points, units = replay(standing)
    points_left, units_left = replay(each for each in standing if each.pk != entry.pk)
    Entry.objects.filter(pk=entry.pk).update(struck=True)
    entry.changes.update(undone=True)
    text = f"Undid: {entry.text}"
    return _write(act, raider, code, text, points_left - points, units_left - units, kind="reversal", about=entry)
