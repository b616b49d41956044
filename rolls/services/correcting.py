"""Changing a roll after the fact. Faces never change, and each change is an entry of its own."""

from typing import Any

from django.db.models import Q

from campaign.acts import Act, master_service, service
from campaign.errors import NotAllowed, Refused
from campaign.models import Audience, Entry
from rolls.kinds import ROLL_KINDS
from rolls.models import Mode, Outcome, Roll
from rolls.reading import version_of
from rolls.services.rolling import reread
from rolls.throwing import Throw


def revise(act: Act, roll: Roll, text: str, before: dict[str, Any] | None = None, **fields: Any) -> Entry:
    """Judge a changed roll again, log the change, and settle its effects."""
    kind = ROLL_KINDS[roll.kind]
    kind.judge(roll)
    roll.save()
    versions = {"before": before, "after": version_of(roll)} if before else {}
    entry = act.post("amendment", text, about=roll.entry, figure=roll.entry.figure, data=versions, **fields)
    kind.settle(act, roll)
    settle_followers(act, roll)
    return entry


def settle_followers(act: Act, cause: Roll) -> None:
    """Damage goes and comes back with its hit. What a person has applied already is left for a person to undo."""
    for roll in Roll.objects.filter(entry__about=cause.entry).select_related("entry").order_by("-pk"):
        called_for = ROLL_KINDS[roll.kind].follows_from(roll, cause)
        if not (called_for or roll.entry.struck or _is_spent(roll)):
            _strike(act, roll, True, with_cause=True)
        elif called_for and roll.entry.data.get("void_with_cause") and not _is_spent(cause):
            _strike(act, roll, False)


def _is_spent(roll: Roll) -> bool:
    return roll.entry.follow_ups.filter(Q(kind="roll") | Q(data__spends_roll=True), struck=False).exists()


def _strike(act: Act, roll: Roll, void: bool, *, with_cause: bool = False) -> Entry:
    roll.entry.struck, roll.entry.data["void_with_cause"] = void, with_cause
    roll.entry.save(update_fields=["struck", "data"])
    return revise(act, roll, "Voided the roll" if void else "Restored the roll")


@service
def switch_die(act: Act, entry: Entry, face: int) -> Entry:
    """Naming the face makes a second tap, or a second person, harmless."""
    reading = reread(act, entry)
    roll = reading.roll
    if not (reading.controls or act.seat.is_master):
        raise NotAllowed("That choice is not yours.")
    if not reading.may_switch or face != reading.other_face:
        raise Refused("That die cannot be chosen: the choice is not yours, or play has moved on.")
    before = version_of(roll)
    roll.chosen, roll.switched = 1 - roll.chosen, True
    return revise(act, roll, "Switched the die", before, quiet=True)


@master_service
def amend(
    act: Act,
    entry: Entry,
    *,
    difficulty: int | None = None,
    mode: str | None = None,
    difficulty_hidden: bool | None = None,
) -> Entry | None:
    reading = reread(act, entry)
    roll, kind = reading.roll, reading.kind
    if roll.entry.struck:
        raise Refused("This roll is void. Restore it before amending it.")
    before, was_hidden = version_of(roll), roll.difficulty_hidden
    if kind.has_difficulty and difficulty not in (None, roll.difficulty):
        roll.difficulty = difficulty
        roll.detail.pop("why", None)
    if kind.has_difficulty and difficulty_hidden is not None:
        roll.difficulty_hidden = difficulty_hidden
    if kind.paired_die and mode and mode != roll.mode:
        roll.mode, roll.chosen, roll.switched = mode, 0, False
        # A second die that was removed and is added again is the same die.
        if mode != Mode.PLAIN and len(roll.dice) == 1:
            throw = Throw()
            throw.draw(kind.paired_die)
            roll.dice += throw.finish(act.campaign)
    if (version_of(roll), roll.difficulty_hidden) == (before, was_hidden):
        return None
    return revise(act, roll, "Amended the roll", before)


@master_service
def note_cost(act: Act, entry: Entry, cost: str) -> Entry:
    roll = reread(act, entry).roll
    if roll.outcome != Outcome.NEAR_MISS or roll.entry.struck:
        raise Refused("Only a near miss can be ruled a success at a cost.")
    roll.cost = cost
    return revise(act, roll, f"Ruled a success at a cost: {cost}" if cost else "Withdrew the cost", quiet=True)


@master_service
def set_void(act: Act, entry: Entry, void: bool) -> Entry:
    reading = reread(act, entry)
    roll = reading.roll
    if not reading.kind.voidable:
        raise Refused("This roll cannot be voided by itself. Undo what it was part of.")
    if roll.entry.struck == void:
        raise Refused("This roll is void already." if void else "This roll stands already.")
    cause = Roll.objects.filter(entry=roll.entry.about_id or 0).first()
    if cause and not void and not reading.kind.follows_from(roll, cause):
        raise Refused("What led to this roll no longer stands. Restore or amend that one.")
    return _strike(act, roll, void)


@service
def reveal(act: Act, entry: Entry) -> Entry:
    reading = reread(act, entry)
    roll, entry = reading.roll, reading.roll.entry
    if not reading.may_reveal:
        raise NotAllowed("You cannot reveal that roll.")
    if roll.target and roll.target.hidden:
        raise Refused(f"This roll names {roll.target}, who is hidden. Reveal them first.")
    entry.data["revealed_from"] = Audience.PRIVATE if entry.audience == Audience.MASTERS else entry.audience
    entry.audience = Audience.EVERYONE
    entry.save(update_fields=["audience", "data"])
    revealed = act.post("reveal", roll.title, about=entry, figure=entry.figure)
    _open_follow_ups(entry)
    reading.kind.settle(act, roll)
    return revealed


def _open_follow_ups(entry: Entry) -> None:
    """Amendments and effects go with their roll. A further roll has a Reveal button of its own."""
    secret = entry.follow_ups.filter(audience__in=[Audience.PRIVATE, Audience.MASTERS]).exclude(kind="roll")
    for follow_up in secret.exclude(figure__hidden=True):
        follow_up.audience = Audience.EVERYONE
        follow_up.save(update_fields=["audience"])
        _open_follow_ups(follow_up)
