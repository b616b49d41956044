"""Undo: a new entry that reverses what was applied, and leaves later changes alone."""

from collections import defaultdict
from typing import Any

from campaign.acts import Act
from campaign.errors import Refused
from campaign.feed.audiences import inherited_audience
from campaign.models import Entry, Seat
from characters.ledger.writing import Edit, add_to, record
from characters.models import Change, Character, Ledgered
from characters.rulebook import rulebook
from rolls.models import Roll
from rolls.services.correcting import settle_followers


def may_undo_slip(seat: Seat, entry: Entry) -> bool:
    return seat.is_master or (entry.author_id == seat.id and getattr(entry, "is_last_slip", False))


def master_may_undo(seat: Seat, entry: Entry) -> bool:
    return seat.is_master


def undo_slip(act: Act, entry: Entry, kind: str = "ledger") -> Entry:
    """Undo a plain entry, in a way that can be undone in its turn."""
    if entry.data.get("undoes"):
        return _redo(act, entry)
    undoing = reverse(act, entry, kind=kind)
    if entry.data.get("spends_roll"):
        # The roll is unspent again, so it goes if what led to it has gone meanwhile.
        for cause in Roll.objects.filter(entry__follow_ups=entry.about):
            settle_followers(act, cause)
    return undoing


def _redo(act: Act, undoing: Entry) -> Entry:
    """The new entry takes the original's place, so that whatever looks for that one finds it standing again."""
    original = undoing.about
    assert original
    if cause := original.about:
        if cause.struck:
            raise Refused("What led to that has been taken back since.")
        since = cause.follow_ups.filter(id__gt=undoing.id, figure=original.figure, struck=False)
        if since.filter(kind__in=[original.kind, "roll"]).exists():
            raise Refused("Something else has taken its place since. Undo that first.")
    place = {"about": cause, "quiet": original.quiet, "data": original.data}
    redone = reverse(act, undoing, kind=original.kind, **place)
    act.signal(about=undoing)
    return redone


def reverse(act: Act, entry: Entry, *, kind: str = "reversal", **fields: Any) -> Entry:
    by_row: dict[tuple[str, int], list[Change]] = defaultdict(list)
    for line in entry.changes.all():
        by_row[line.table, line.holding_id or line.figure_id].append(line)
    rows = {pk: lines[0].model._default_manager.get(pk=pk[1]) for pk, lines in by_row.items()}
    edits = [_reversed(rows[pk], lines, entry) for pk, lines in by_row.items()]
    entry.changes.update(undone=True)
    entry.struck = True
    entry.save(update_fields=["struck"])
    facts = {"undoes": True} | {name: True for name in ("must_undo_whole", "summary_only") if entry.data.get(name)}
    fields = {"about": entry, "figure": entry.figure, "data": facts, **inherited_audience(entry)} | fields
    undoing = record(act, _undo_text(entry.text), *edits, kind=kind, **fields)
    for row in rows.values():
        if clash := row.clash():
            raise Refused(clash)
        if isinstance(row, Character):
            rulebook(act.campaign).entry_undone(act, row, undoing)
    return undoing


def _undo_text(text: str) -> str:
    verb, _, rest = text.partition(": ")
    return {"Undid": f"Redid: {rest}", "Redid": f"Undid: {rest}"}.get(verb, f"Undid: {text}")


def _reversed(row: Ledgered, lines: list[Change], entry: Entry) -> Edit:
    values: dict[str, Any] = {}
    for line in lines:
        stat, now = line.definition, getattr(row, line.stat)
        before, after = (line.before_text, line.after_text) if stat.is_text else (line.before, line.after)
        if entry.data.get("must_undo_whole") and not stat.is_text and now != after:
            raise Refused(f"{line.label} has changed since. Undo that first, or hand back what is left.")
        if stat.settles_into and _was_reset_since(line):
            # The reset has taken this part back already.
            name, sign = stat.settles_into
            values[name] = values.get(name, getattr(row, name)) - sign * line.delta
        elif stat.is_quantity:
            values[line.stat] = values.get(line.stat, now) - line.delta
        elif now == after:
            values[line.stat] = before
    return Edit(row, values)


def _was_reset_since(line: Change) -> bool:
    return line.figure.changes.filter(id__gt=line.id, stat=line.stat, entry__kind="reset", undone=False).exists()


def reverse_follow_ups(act: Act, entry: Entry, kind: str) -> None:
    for follow_up in entry.follow_ups.filter(kind=kind, struck=False).order_by("-id"):
        reverse(act, follow_up, quiet=True)


def settle_effect(act: Act, roll: Roll, row: Ledgered, text: str, **deltas: int) -> None:
    """Make a roll's automatic effect on a row be exactly `deltas`, whatever it was before."""
    wanted = {name: delta for name, delta in deltas.items() if delta}
    last = roll.entry.follow_ups.filter(kind="effect").order_by("id").last()
    # An effect that the game master undid by hand stays undone, unless the roll now calls for another.
    if last and last.data["deltas"] == wanted and not last.follow_ups.filter(kind="reversal").exists():
        return
    if last and not last.struck:
        reverse(act, last, quiet=True)
    if wanted:
        row.refresh_from_db()
        facts = {"deltas": wanted}
        record(act, text, add_to(row, **wanted), kind="effect", about=roll.entry, quiet=True, data=facts)
