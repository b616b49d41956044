"""Sheets follow their ledgers when entries are struck or restored, or when a line takes an earlier place."""

from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

from campaign.acts import Act
from campaign.exceptions import Refused
from campaign.feed import undo
from campaign.feed.models import Entry
from characters.ledger import writing
from characters.ledger.book import Book, address_of
from characters.ledger.models import Change
from characters.ledger.operations import Recorded
from characters.ledger.replay import LineRefused, Replay, replay
from characters.ledger.signals import sheets_corrected
from characters.ledger.writing import Edit
from characters.rulebook import rulebook
from rolls.kinds import ROLL_KINDS
from rolls.models import Roll


class LedgerFacts(undo.CorrectionFacts, total=False):
    spends_roll: bool
    """A person applied the result of the roll that it is about."""
    loot: bool
    gained: str
    """What the recap lists, if it is loot."""
    damage: int
    armour: int
    working: str
    """How what came off was worked out, if it is not plain armour."""


class EffectFacts(TypedDict):
    deltas: dict[str, int]


def follow_corrections(act: Act, entries: list[Entry], correction: Entry, **signal: Any) -> None:
    struck, restored = [each for each in entries if each.struck], [each for each in entries if not each.struck]
    Change.objects.filter(entry__in=struck).update(undone=True)
    Change.objects.filter(entry__in=restored).update(undone=False)
    # The line that made up for it has been struck.
    Change.objects.filter(entry__in=restored, operation=Change.OFFSET).update(operation=Recorded.name)
    lines = list(Change.objects.filter(entry__in=entries))
    asking = {line.entry_id for line in lines if line.operation not in ("", Change.KEPT)}
    corrected = [line for line in lines if line.entry_id in asking]
    replay_figures(act, sorted({line.figure_id for line in corrected}), correction, corrected)
    sheets_corrected.send(Entry, act=act, entries=entries, correction=correction)


def replay_figures(act: Act, figure_ids: Iterable[int], correction: Entry, corrected: Sequence[Change] = ()) -> None:
    """What changes is shown on the card of the `correction`, and so is what stays because it was typed in since."""
    for figure_id in figure_ids:
        result = _replayed(act, figure_id, {line.entry_id for line in corrected})
        lines = writing.with_results(result.book, _kept(result, corrected), result.book.save())
        writing.attach(act, correction, lines)
        rulebook(act.campaign).replayed(act, result.book, correction, lines)


def _replayed(act: Act, figure_id: int, corrected_ids: set[int]) -> Replay:
    try:
        result = replay(act.campaign, figure_id)
    except LineRefused as refused:
        if refused.line.entry_id in corrected_ids | act.posted:
            raise Refused(f"That could not have been done at the time. {refused}") from None
        raise undo.InTheWay(
            act.seat, refused.line.entry, "It could not have happened otherwise. Take it back first."
        ) from None
    Change.objects.bulk_update(result.refitted, ["replayed_before", "replayed_after"], batch_size=200)
    return result


def _kept(result: Replay, corrected: Sequence[Change]) -> list[Change]:
    book, found = result.book, {}
    changed = {(address_of(each.row), each.stat) for each in book.differences()}
    for line in corrected:
        if line.figure_id == book.figure_id and line.is_shown:
            row = book.row_of(line)
            value = address_of(row), line.stat
            if result.typed_at.get(value, 0) > (line.place_id or line.entry_id) and value not in changed:
                found[value] = writing.line_for(row, line.stat, operation=Change.KEPT)
    return list(found.values())


def _insert(act: Act, place: Entry, text: str, edit: Edit, **fields: Any) -> tuple[Entry, list[Change]]:
    """Lines at an earlier place, which change nothing until the ledger is replayed."""
    entry = writing.post(act, text, [], figure=writing.figure_of(edit.row), **fields)
    asking = writing.asking_lines(edit)
    for line in asking:
        line.entry, line.place = entry, place
        line.before = line.after = getattr(edit.row, line.stat)
    return entry, Change.objects.bulk_create(asking)


def record_edit_at(act: Act, place: Entry | None, text: str, edit: Edit, **fields: Any) -> tuple[Entry, Book]:
    """Like `record_edits`, for what should have happened when `place` did. Later lines are replayed after it."""
    figure = writing.figure_of(edit.row)
    if place is None or place.pk in act.posted:
        books: dict[int, Book] = {}
        return writing.post(act, text, writing.apply(act, [edit], books), figure=figure, **fields), books[figure.pk]
    entry, asking = _insert(act, place, text, edit, **fields)
    book = _replayed(act, figure.pk, {entry.pk}).book
    lines = writing.with_results(book, asking, book.save())
    Change.objects.bulk_update(asking, ["before", "after"], batch_size=200)
    writing.attach(act, entry, lines[len(asking) :])
    writing.announce_changes(act, asking)
    rulebook(act.campaign).replayed(act, book, entry, lines)
    return entry, book


def settle_effect(act: Act, roll: Roll, correction: Entry | None, text: str, *edits: Edit, **deltas: int) -> None:
    """Make `edits` the roll's one automatic effect. `deltas` tell one effect from another; with all 0 it has none."""
    wanted = {name: delta for name, delta in deltas.items() if delta}
    edit = Edit(edits[0].row, [step for each in edits for step in each.steps])
    fields: dict[str, Any] = {"kind": "effect", "about": roll.entry, "quiet": True, "data": {"deltas": wanted}}
    if correction is None:
        if wanted:
            writing.record_edits(act, text, edit, **fields)
        return
    effects = list(roll.entry.follow_ups.filter(kind="effect", data__has_key="deltas").order_by("id"))
    same = [each for each in effects if each.data["deltas"] == wanted]
    # An effect that the game master undid by hand stays undone.
    is_new = wanted and not any(not each.struck or _was_undone_by_hand(each) for each in same)
    lines = _insert(act, roll.entry, text, edit, **fields)[1] if is_new else []
    # One replay for both, so that the card of the correction shows only where the number ends up.
    if outdated := [each for each in effects if not each.struck and each not in same]:
        undo.strike(act, outdated, correction)
    elif lines:
        replay_figures(act, [lines[0].figure_id], correction, lines)


def _was_undone_by_hand(effect: Entry) -> bool:
    """Version 1.0.0 did not keep what struck an entry, and its Undo was a ledger entry."""
    return effect.follow_ups.filter(kind__in=["undo", "ledger"], struck=False).exists()


def effect_restored(act: Act, effect: Entry, correction: Entry) -> None:
    """Redone by hand, it stays only if its roll still calls for it."""
    if effect.about and correction.about_id == effect.pk:
        ROLL_KINDS[effect.about.roll.kind].settle(act, effect.about.roll, correction)
