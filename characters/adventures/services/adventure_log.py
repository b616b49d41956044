"""The only code that changes the state of an adventure or a session, attendance or a ruling.

Each change is logged with its entry. A value is the last that a standing entry set, so Undo is a replay here too.
"""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

from campaign.acts import Act
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.feed.undo import InTheWay
from campaign.models import Adventure, GameSession
from campaign.notes.services import refresh_cards
from characters.adventures.models import AdventureChange, Attendance, Part
from characters.ledger.models import Change
from characters.sheets.models import Character

Aspect = AdventureChange.Aspect
YES, NO = "yes", ""
# A change of these makes sense only from the value that it found: only what is closed can be reopened.
IN_STEPS = (Aspect.STATE, Aspect.REMOVED, Aspect.ENDED, Aspect.DISCARDED)


def set_adventure(act: Act, entry: Entry, adventure: Adventure, **values: Any) -> None:
    """Its `state`, `title` or `removed`."""
    for aspect, value in values.items():
        before, after = _text(getattr(adventure, aspect)), _text(value)
        _log(act, AdventureChange(entry=entry, adventure=adventure, aspect=aspect, before=before, after=after))


def set_ended(act: Act, entry: Entry, session: GameSession, ended_at: datetime | None) -> None:
    _log(act, _about(entry, session, Aspect.ENDED, session.ended_at, ended_at))


def discard(act: Act, entry: Entry, session: GameSession) -> None:
    _log(act, _about(entry, session, Aspect.DISCARDED, session.removed, True))


def set_present(act: Act, entry: Entry, session: GameSession, present: Mapping[Character, bool]) -> None:
    players = dict(session.attendance.values_list("character", "player"))
    for character, is_present in present.items():
        change = _about(entry, session, Aspect.PRESENT, character.pk in players, is_present)
        change.character_id, change.player_id = character.pk, players.get(character.pk, character.player_id)
        _log(act, change)


def marked_absent(session: GameSession) -> set[int]:
    """Those whom the game master has unticked, as opposed to those whom nobody has ticked yet."""
    marks = AdventureChange.objects.filter(session=session, aspect=Aspect.PRESENT, entry__struck=False)
    return {pk for pk, value in dict(marks.values_list("character", "after")).items() if pk and value == NO}


def rule(act: Act, entry: Entry, adventure: Adventure, character: Character, ruling: str) -> None:
    """An empty ruling goes back to judging by attendance."""
    _log(act, _ruling(entry, adventure, character, Aspect.RULING, ruling))


def rule_by_fate(act: Act, entry: Entry, adventure: Adventure, character: Character) -> None:
    """Died, if the character is dead. That is looked at again whenever a death is undone or redone."""
    change = _ruling(entry, adventure, character, Aspect.FATE, Part.Ruling.DIED)
    change.save()
    _store(act, change, _value_after(change, change.before))


def _ruling(entry: Entry, adventure: Adventure, character: Character, aspect: str, ruling: str) -> AdventureChange:
    before = adventure.parts.filter(character=character).values_list("ruling", flat=True).first() or ""
    fields = {"adventure": adventure, "character_id": character.pk, "aspect": aspect, "before": before, "after": ruling}
    return AdventureChange(entry=entry, **fields)


def _about(entry: Entry, session: GameSession, aspect: str, before: Any, after: Any) -> AdventureChange:
    fields = {"adventure_id": session.adventure_id, "session": session, "aspect": aspect}
    return AdventureChange(entry=entry, before=_text(before), after=_text(after), **fields)


def _text(value: Any) -> str:
    if isinstance(value, datetime):
        return value.isoformat()
    return YES if value is True else str(value or NO)


def _log(act: Act, change: AdventureChange) -> None:
    change.save()
    _store(act, change, change.after)


def replay(act: Act, entries: list[Entry]) -> set[Adventure]:
    """These entries were struck or restored. Returns the adventures that they bear on."""
    died_or_rose = Change.objects.filter(entry__in=entries, stat="status").values("figure")
    changes = AdventureChange.objects.filter(Q(entry__in=entries) | Q(aspect=Aspect.FATE, character__in=died_or_rose))
    changes_found = list(changes.select_related("adventure", "session"))
    _require_nothing_after_removal(act, {change.adventure_id for change in changes_found}, entries)
    for change in changes_found:
        _store(act, change, _replayed(act, change, entries))
    _require_running_adventure(act, entries)
    session_ids = [each.session_id for each in changes_found]
    return {*(each.adventure for each in changes_found), *Adventure.objects.filter(sessions__in=session_ids)}


def _require_nothing_after_removal(act: Act, adventure_ids: set[int], corrected: list[Entry]) -> None:
    standing = AdventureChange.objects.filter(adventure__in=adventure_ids, entry__struck=False).select_related("entry")
    for removal in standing.filter(aspect__in=[Aspect.REMOVED, Aspect.DISCARDED]):
        subject = {"session": removal.session_id} if removal.session_id else {"adventure": removal.adventure_id}
        if later := standing.filter(entry_id__gt=removal.entry_id, **subject).exclude(aspect=Aspect.DISCARDED).first():
            in_the_way = removal if later.entry in corrected else later
            raise InTheWay(act.seat, in_the_way.entry, "The two cannot both stand.")


def _require_running_adventure(act: Act, corrected: list[Entry]) -> None:
    """A session runs only in an adventure that does."""
    running = GameSession.objects.filter(pk=act.campaign.running_session_id or 0).select_related("adventure").first()
    if running and running.adventure.is_over:
        changes = AdventureChange.objects.filter(adventure=running.adventure, entry__struck=False)
        last = changes.exclude(entry__in=corrected).filter(Q(aspect=Aspect.STATE) | Q(session=running)).last()
        reason = f"A session of {running.adventure} cannot run while that is over."
        raise InTheWay(act.seat, last.entry, reason) if last else Refused(reason)


def _of_same_value(change: AdventureChange) -> QuerySet[AdventureChange]:
    aspects = [Aspect.RULING, Aspect.FATE] if change.aspect in (Aspect.RULING, Aspect.FATE) else [change.aspect]
    subject = {"session": change.session_id} if change.session_id else {"adventure": change.adventure_id}
    return AdventureChange.objects.filter(aspect__in=aspects, character=change.character_id, **subject)


def _replayed(act: Act, change: AdventureChange, corrected: list[Entry]) -> str:
    history = list(_of_same_value(change).select_related("entry"))
    value = history[0].before
    for each in _standing(history):
        if each.aspect in IN_STEPS and each.before != value:
            if each.entry in corrected:
                raise Refused("What came before that no longer stands. Bring that back first.")
            raise InTheWay(act.seat, each.entry, "It could not have happened otherwise.")
        value = _value_after(each, value)
    return value


def _standing(history: Iterable[AdventureChange]) -> list[AdventureChange]:
    return [each for each in history if not each.entry.struck]


def _value_after(change: AdventureChange, value: str) -> str:
    if change.aspect == Aspect.FATE and (value or not _was_dead(change)):
        return value
    return change.after


def _was_dead(change: AdventureChange) -> bool:
    so_far = Q(entry_id__lte=change.entry_id) | Q(entry__about=change.entry_id)
    lines = (
        Change.objects.counting()
        .filter(so_far, figure=change.character_id, stat="status")
        .exclude(operation__in=["", Change.KEPT])
    )
    return lines.values_list("after", flat=True).last() == Character.Status.DEAD


def _store(act: Act, change: AdventureChange, value: str) -> None:
    adventure, session = change.adventure, change.session
    if session is None and change.character_id:
        part = {"adventure": adventure, "character_id": change.character_id}
        if value:
            Part.objects.update_or_create(**part, defaults={"ruling": value})
        else:
            Part.objects.filter(**part).delete()
    elif session is None:
        setattr(adventure, change.aspect, bool(value) if change.aspect == Aspect.REMOVED else value)
        adventure.save(update_fields=[change.aspect])
        if change.aspect == Aspect.REMOVED:
            for note in act.campaign.notes.filter(adventure=adventure):
                refresh_cards(act, note)
    elif change.aspect == Aspect.PRESENT:
        attendance = {"session": session, "character_id": change.character_id}
        if value:
            Attendance.all_objects.get_or_create(**attendance, defaults={"player_id": change.player_id})
        else:
            Attendance.all_objects.filter(**attendance).delete()
    elif change.aspect == Aspect.DISCARDED:
        session.removed = bool(value)
        session.save(update_fields=["removed"])
    elif value:
        _end(act, session, datetime.fromisoformat(value))
    else:
        _resume(act, session)


def _end(act: Act, session: GameSession, ended_at: datetime) -> None:
    if act.campaign.running_session_id == session.pk:
        session.entries.filter(at__gt=ended_at).update(session=None)
        set_running(act, None)
        session.ended_at = ended_at
        session.save(update_fields=["ended_at"])


def _resume(act: Act, session: GameSession) -> None:
    if later := act.campaign.sessions.filter(id__gt=session.pk).exclude(started_at=None).order_by("id").first():
        reason = (
            "Another session has begun since. Discard it under Attendance, "
            f"or use Reopen on the page of {session.adventure}."
        )
        first = later.entries.filter(at__gte=later.started_at).order_by("id").first()
        raise InTheWay(act.seat, first, reason) if first else Refused(reason)
    if act.campaign.running_session_id not in (None, session.pk):
        raise Refused("Another game session is running. End that one first.")
    if session.ended_at:
        act.campaign.entries.filter(session=None, at__gt=session.ended_at).update(session=session)
    session.ended_at = None
    session.save(update_fields=["ended_at"])
    set_running(act, session)


def set_running(act: Act, session: GameSession | None) -> None:
    act.campaign.running_session = session
    act.campaign.save(update_fields=["running_session"])
