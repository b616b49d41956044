"""Changing a roll after the fact. Faces never change, and each change is an entry of its own."""

from typing import Any, Literal, TypedDict

from django.db.models import Q, QuerySet

from campaign.acts import Act, master_service, service
from campaign.exceptions import NotAllowed, Refused
from campaign.feed import undo
from campaign.feed.models import Audience, Entry
from rolls.dice_source import Throw
from rolls.kinds import ROLL_KINDS
from rolls.models import Mode, Outcome, Roll
from rolls.presenters import Version, version_of
from rolls.requests import services as requests
from rolls.services.rolling import reload_roll


class RollFacts(TypedDict, total=False):
    revealed_from: Literal["private", "blind"]
    shot: int


class AmendmentFacts(TypedDict, total=False):
    before: Version
    after: Version
    looked_up: bool
    """The verdict came from a table of the campaign's, after the roll was made."""


def revise(act: Act, roll: Roll, text: str, before: Version | None = None, **fields: Any) -> Entry:
    """Judge a changed roll again, log the change, and settle all that came of the roll."""
    kind = ROLL_KINDS[roll.kind]
    kind.judge(roll)
    roll.save()
    if before:
        fields["data"] = fields.get("data", {}) | AmendmentFacts(before=before, after=version_of(roll))
    entry = act.post("amendment", text, about=roll.entry, figure=roll.entry.figure, **fields)
    kind.settle(act, roll, entry)
    _settle_uses(act, roll, entry)
    return entry


def _uses_of(roll_id: int) -> QuerySet[Entry]:
    """The entries that used a result: a further roll, or a change to a sheet."""
    return Entry.objects.filter(Q(kind="roll") | Q(data__spends_roll=True), about=roll_id)


def _settle_uses(act: Act, roll: Roll, correction: Entry) -> None:
    """Damage goes when its hit becomes a miss, and comes back with the same dice."""
    for use in _uses_of(roll.pk).order_by("struck", "-id"):
        if not use.struck and undo.objection_to(use):
            undo.strike(act, [use], correction)
        elif use.struck and not undo.was_struck_by_hand(use) and not undo.objection_to(use):
            undo.restore(act, use, correction)
        elif not use.struck and use.kind == "roll":
            ROLL_KINDS[use.roll.kind].settle(act, use.roll, correction)


def is_use(entry: Entry) -> bool:
    """An answer is not caused by its request: the roll would stand without it."""
    return bool(entry.about and entry.about.kind != "request")


def objection_to_use(use: Entry) -> str:
    cause = Roll.objects.filter(pk=use.about_id or 0).first()
    if cause is None:
        return ""
    if use.kind == "roll":
        called_for = ROLL_KINDS[use.roll.kind].follows_from(use.roll, cause)
    else:
        called_for = ROLL_KINDS[cause.kind].can_be_spent(cause)
    if not called_for:
        return "The roll that led to that has another verdict now. Amend that one."
    if _uses_of(cause.pk).filter(struck=False).exclude(pk=use.pk).exists():
        return "Something else has taken its place since. Undo or void that first."
    return ""


def roll_corrected(act: Act, entry: Entry, correction: Entry) -> None:
    """A roll was struck or restored. What it could be judged by may have changed while it was void."""
    roll = entry.roll
    kind = ROLL_KINDS[roll.kind]
    if not entry.struck:
        kind.judge(roll)
        roll.save()
    if is_use(entry):
        is_used = Entry.objects.filter(about=entry.about_id, kind="roll", struck=False).exists()
        Roll.objects.filter(pk=entry.about_id or 0).update(used=is_used)
    elif entry.about:
        requests.answer_corrected(act, roll)
    kind.settle(act, roll, correction)


@service
def switch_die(act: Act, entry: Entry, face: int) -> Entry:
    """Takes the face to switch to, so that a repeated request changes nothing."""
    presenter = reload_roll(act, entry)
    roll = presenter.roll
    if not (presenter.controls or act.seat.is_master):
        raise NotAllowed("That choice is not yours.")
    if not presenter.may_switch or face != presenter.other_face:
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
    **facts: int,
) -> Entry | None:
    presenter = reload_roll(act, entry)
    roll, kind = presenter.roll, presenter.kind
    if roll.entry.struck:
        raise Refused("This roll is void. Restore it before amending it.")
    before, was_hidden = version_of(roll), roll.difficulty_hidden
    facts = {name: value for name, value in facts.items() if value != roll.detail[name]}
    moves = [f"{kind.amendable[name]} {roll.detail[name]} → {value}" for name, value in facts.items()]
    for name, value in facts.items():
        kind.amend(roll, name, value)
        roll.entry.text = roll.title
        roll.entry.save(update_fields=["text"])
    if kind.has_difficulty and difficulty not in (None, before["difficulty"]):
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
    if (version_of(roll), roll.difficulty_hidden) == (before, was_hidden) and not facts:
        return None
    return revise(act, roll, f"Amended the roll ({', '.join(moves)})" if moves else "Amended the roll", before)


@master_service
def note_cost(act: Act, entry: Entry, cost: str) -> Entry:
    roll = reload_roll(act, entry).roll
    if roll.outcome != Outcome.NEAR_MISS or roll.entry.struck:
        raise Refused("Only a near miss can be ruled a success at a cost.")
    roll.cost = cost
    return revise(act, roll, f"Ruled a success at a cost: {cost}" if cost else "Withdrew the cost", quiet=True)


@master_service
def set_void(act: Act, entry: Entry, void: bool) -> Entry:
    presenter = reload_roll(act, entry)
    entry = presenter.roll.entry
    if not presenter.kind.voidable:
        raise Refused("This roll cannot be voided by itself. Undo what it was part of.")
    if entry.struck == void:
        raise Refused("This roll is void already." if void else "This roll stands already.")
    correction = act.post(
        "amendment", "Voided the roll" if void else "Restored the roll", about=entry, figure=entry.figure
    )
    if void:
        undo.strike(act, [entry], correction)
    else:
        undo.restore(act, entry, correction)
    return correction


@service
def reveal(act: Act, entry: Entry) -> Entry:
    presenter = reload_roll(act, entry)
    roll, entry = presenter.roll, presenter.roll.entry
    if not presenter.may_reveal:
        raise NotAllowed("You cannot reveal that roll.")
    if roll.target and roll.target.hidden:
        raise Refused(f"This roll names {roll.target}, who is hidden. Reveal them first.")
    entry.data["revealed_from"] = Audience.PRIVATE if entry.audience == Audience.MASTERS else entry.audience
    entry.audience = Audience.EVERYONE
    entry.save(update_fields=["audience", "data"])
    revealed = act.post("reveal", roll.title, about=entry, figure=entry.figure)
    _open_follow_ups(entry)
    presenter.kind.settle(act, roll, revealed)
    return revealed


def _open_follow_ups(entry: Entry) -> None:
    """Amendments and effects go with their roll. A further roll has a Reveal button of its own."""
    secret = entry.follow_ups.filter(audience__in=[Audience.PRIVATE, Audience.MASTERS]).exclude(kind="roll")
    for follow_up in secret.exclude(figure__hidden=True):
        follow_up.audience = Audience.EVERYONE
        follow_up.save(update_fields=["audience"])
        _open_follow_ups(follow_up)
