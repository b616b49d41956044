"""The one place where entries are struck and restored.

Undo gives what the campaign would hold had an entry never been made, with every later entry standing.
If a later entry needs it, Undo is refused and names that entry.
"""

from typing import TypedDict

from campaign.acts import Act, service
from campaign.exceptions import NotAllowed, Refused
from campaign.feed.audiences import may_read
from campaign.feed.cards import card_of
from campaign.feed.kinds import KINDS
from campaign.feed.models import Entry
from campaign.feed.signals import corrections_loading, entries_corrected
from campaign.seats.models import Seat


class CorrectionFacts(TypedDict, total=False):
    undoes: bool
    summary_only: bool
    """Its lines would add nothing to its text."""


class InTheWay(Refused):
    """A correction is refused for the sake of another entry. `entry` is None if the seat may not read that one."""

    def __init__(self, seat: Seat, entry: Entry, reason: str = "") -> None:
        while entry.quiet and entry.about:
            entry = entry.about
        self.entry = entry if may_read(seat, entry) and KINDS[entry.kind].template else None
        self.reason = reason
        if self.entry:
            super().__init__(f"Another entry is in the way: “{entry.text.rstrip('.')}”. {reason}".strip())
        else:
            advice = reason if seat.is_master else f"Ask the {seat.campaign.game.master}."
            super().__init__(f"Something that happened since is in the way. {advice}")


@service
def undo(act: Act, entry: Entry) -> Entry:
    """Undo an entry. On the card of an earlier Undo or Redo, this takes that back."""
    card = card_of(act.seat, entry)
    entry = card.entry
    if entry.struck:
        raise Refused("That has been undone already.")
    if not card.may_undo:
        raise NotAllowed(f"You can undo only your own last change. Ask the {act.game.master}.")
    is_redo = card.is_undoing
    target = entry.about if entry.about and (is_redo or entry.kind == "redo") else entry
    if target.struck != is_redo:
        raise Refused("That stands again already." if is_redo else "That has been undone already.")
    correction = _tell(act, target, is_redo)
    # Only the newest card about it keeps a button.
    earlier = [each for each in target.follow_ups.filter(kind="redo", struck=False) if each not in (entry, correction)]
    if is_redo:
        restore(act, target, correction, striking=[entry, *earlier])
        if Entry.objects.filter(pk=target.pk, struck=True).exists():
            raise Refused("That no longer applies, so it cannot come back.")
    else:
        strike(act, list({target, entry, *earlier}), correction)
    return correction


def _tell(act: Act, target: Entry, is_redo: bool) -> Entry:
    if not KINDS[target.kind].can_redo:
        return act.refresh_pages(about=target, figure=target.figure)
    facts = CorrectionFacts(undoes=not is_redo, summary_only=bool(target.data.get("summary_only")))
    kind, verb = ("redo", "Redid") if is_redo else ("undo", "Undid")
    return act.post(kind, f"{verb}: {target.text}", about=target, figure=target.figure, data=facts)


def strike(act: Act, entries: list[Entry], correction: Entry) -> None:
    """Strike standing entries, with all that they caused. `correction` is the entry that tells of it."""
    _correct(act, _struck(entries, correction), entries, correction)


def restore(act: Act, entry: Entry, correction: Entry, striking: list[Entry] | None = None) -> None:
    """Let a struck entry stand in its old place, with whatever was struck along with it and still applies."""
    if objection := objection_to(entry):
        raise Refused(objection)
    struck = _struck(striking or [], correction)
    _correct(act, struck + _restored(entry), [entry], correction)


def objection_to(entry: Entry) -> str:
    kind = KINDS[entry.kind]
    if is_caused(entry) and Entry.objects.filter(pk=entry.about_id or 0, struck=True).exists():
        return "What led to that no longer stands. Bring that back first."
    return kind.objection(entry) if kind.objection else ""


def is_caused(entry: Entry) -> bool:
    follows = KINDS[entry.kind].follows
    return bool(entry.about_id and follows and follows(entry))


def was_struck_by_hand(entry: Entry) -> bool:
    """By an Undo or a Void of this very entry, as opposed to a correction of its cause."""
    return entry.struck and (entry.struck_by is None or entry.struck_by.about_id == entry.pk)


def _struck(entries: list[Entry], correction: Entry) -> list[Entry]:
    found: dict[int, Entry] = {}
    while entries:
        found |= {entry.pk: entry for entry in entries}
        standing = Entry.objects.filter(about__in=entries, struck=False).exclude(pk__in=[*found, correction.pk])
        entries = [each for each in standing if is_caused(each)]
    Entry.objects.filter(pk__in=found).update(struck=True, struck_by=correction)
    for entry in found.values():
        entry.struck, entry.struck_by = True, correction
    return sorted(found.values(), key=lambda entry: -entry.pk)


def _restored(entry: Entry) -> list[Entry]:
    struck_with_it = list(entry.follow_ups.filter(struck_by=entry.struck_by_id or 0).order_by("id"))
    entry.struck, entry.struck_by = False, None
    entry.save(update_fields=["struck", "struck_by"])
    restored = [entry]
    for follow_up in struck_with_it:
        if is_caused(follow_up) and not objection_to(follow_up):
            restored += _restored(follow_up)
    return restored


def _correct(act: Act, entries: list[Entry], named: list[Entry], correction: Entry) -> None:
    for entry in entries:
        kind = KINDS[entry.kind]
        if hook := kind.revert if entry.struck else kind.apply:
            hook(act, entry, correction)
    entries_corrected.send(Entry, act=act, entries=entries, correction=correction)
    # The stream sends again the card that a new entry is about, so each corrected card gets such an entry.
    for entry in entries:
        if entry.pk != correction.about_id and (entry in named or not entry.quiet):
            act.refresh_pages(about=entry, figure=entry.figure)


def load_corrections(entries: list[Entry]) -> None:
    corrections_loading.send(Entry, entries=entries)
