"""Who has earned an adventure. Every correction ends in `settle`, so the order of corrections never matters."""

from typing import Any

from django.db.models import Q

from campaign.acts import Act
from campaign.feed import undo
from campaign.feed.models import Audience, Entry
from campaign.models import Adventure, GameSession
from characters.adventures.models import AdventureChange, Attendance, Part
from characters.adventures.services import adventure_log
from characters.ledger.corrections import record_edit_at
from characters.ledger.writing import add_to
from characters.rulebook import rulebook
from characters.sheets.models import Character
from rolls.requests import services as requests


def deserving(adventure: Adventure) -> set[int]:
    if adventure.state != Adventure.State.COMPLETE or adventure.removed:
        return set()
    present = Attendance.objects.filter(session__adventure=adventure).values_list("character_id", flat=True)
    rulings = dict(adventure.parts.values_list("character_id", "ruling"))
    return {each for each in {*present, *rulings} if rulings.get(each, Part.Ruling.CREDIT) == Part.Ruling.CREDIT}


def settle(act: Act, adventure: Adventure, about: Entry) -> None:
    adventure.refresh_from_db()
    due = deserving(adventure)
    standing = {line.figure_id: line.entry for line in adventure.credits.filter(entry__struck=False)}
    if undue := [entry for figure_id, entry in standing.items() if figure_id not in due]:
        undo.strike(act, undue, about)
    for sheet in rulebook(act.campaign).sheets(act.campaign).filter(pk__in=due - standing.keys()):
        _credit(act, adventure, sheet, about)


def _credit(act: Act, adventure: Adventure, sheet: Character, about: Entry) -> None:
    # A credit comes back as it was if the entry that took it away has been undone.
    withdrawn = Entry.objects.filter(changes__adventure=adventure, figure=sheet, struck_by__struck=True)
    is_correction = about.kind in ("undo", "redo")
    if is_correction and (former := withdrawn.filter(about__struck=False).order_by("id").last()):
        undo.restore(act, former, about)
        return
    deciding = Q(aspect=AdventureChange.Aspect.STATE) | Q(character=sheet)
    last = AdventureChange.objects.filter(deciding, adventure=adventure, entry__struck=False).last()
    cause = last.entry if last and is_correction else about
    audience = Audience.SHEET if sheet.spare else Audience.EVERYONE
    fields = {"kind": "credit", "about": cause, "quiet": True, "audience": audience}
    entry, _ = record_edit_at(act, cause, f"Survived {adventure}", add_to(sheet, adventures=1), **fields)
    entry.changes.update(adventure=adventure)


def objection(credit: Entry) -> str:
    line = credit.changes.exclude(adventure=None).get()
    assert line.adventure
    if line.adventure.credits.filter(figure=line.figure_id, entry__struck=False).exclude(pk=line.pk).exists():
        return f"{line.adventure} counts for {line.figure} already."
    return ""


def withhold(act: Act, credit: Entry, correction: Entry) -> None:
    """An Undo of the credit itself is a ruling that the adventure does not count."""
    if (correction.kind, correction.about_id) == ("undo", credit.pk):
        line = credit.changes.exclude(adventure=None).get()
        assert line.adventure
        adventure_log.rule(act, correction, line.adventure, line.figure.character, Part.Ruling.NO_CREDIT)


def follow_corrections(act: Act, entries: list[Entry], correction: Entry, **signal: Any) -> None:
    # A credit that was struck or restored with its cause is checked again against attendance.
    with_cause = Adventure.objects.filter(credits__entry__in=entries, credits__entry__about__in=entries)
    adventures = adventure_log.replay(act, entries) | set(with_cause)
    for adventure in adventures:
        settle(act, adventure, correction)
    if adventures or any(entry.kind == "status" for entry in entries):
        requests.update_waiting(act)


def last_adventure(character: Character) -> Adventure | None:
    session = GameSession.objects.filter(attendance__character=character).select_related("adventure").last()
    return session.adventure if session else None
