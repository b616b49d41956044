"""Adventures: planning them, the closing screen, and taking a closing back."""

import datetime
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from django.db.models import Max
from django.utils import timezone

from campaign.acts import Act, master_service
from campaign.errors import Refused
from campaign.models import Adventure, Audience, Entry, GameSession
from characters.ledger.undoing import reverse_follow_ups
from characters.models import Character, Closing, Part
from characters.rulebook import Period, rulebook
from characters.services import credits, fights, sessions
from characters.services.sheets import set_status
from rolls.services import requests

State = Adventure.State


@master_service
def save_adventure(act: Act, adventure: Adventure, title: str, summary: str) -> Entry:
    """Plan a new adventure or reword one. Players learn of a planned one only when it starts."""
    adventure.campaign, adventure.title, adventure.summary = act.campaign, title, summary
    adventure.save(update_fields=["title", "summary"] if adventure.pk else None)
    return act.signal(audience=Audience.MASTERS if adventure.state == State.PLANNED else Audience.EVERYONE)


@master_service
def enter_past(act: Act, title: str, summary: str, date: datetime.date, present: Collection[Character]) -> Entry:
    adventure = act.campaign.adventures.create(title=title, summary=summary, state=State.COMPLETE)
    sessions.set_attendance(act.campaign.sessions.create(adventure=adventure, date=date), present)
    entry = act.notice(f"Entered a past {act.game.adventure}: {adventure}.")
    credits.settle(act, adventure, entry)
    return entry


@dataclass
class Verdict:
    """What the closing screen says."""

    state: str
    title: str = ""
    present: Collection[Character] | None = None
    """Who played the running session; None leaves its attendance as it is."""
    rulings: Mapping[Character, str] = field(default_factory=dict)


@master_service
def close(act: Act, adventure: Adventure, session: GameSession | None, verdict: Verdict) -> Entry:
    """End the running `session`, the adventure, or both."""
    adventure.refresh_from_db()
    running = act.campaign.running_session
    if running and running.adventure_id != adventure.pk:
        running = None
    if adventure.is_over or session != running:
        raise Refused("This has been closed already, or a session has started since. Look at the table.")
    adventure.state, adventure.title = verdict.state, verdict.title or adventure.title
    adventure.save(update_fields=["state", "title"])
    ending = {State.COMPLETE: "is complete", State.ABANDONED: "was abandoned"}.get(State(verdict.state), "goes on")
    entry = act.post("closing", f"{'Ended the game session. ' if session else ''}{adventure} {ending}.")
    Closing.objects.create(entry=entry, adventure=adventure, session=session)
    if session and verdict.present is not None:
        sessions.set_attendance(session, verdict.present)
    _apply_rulings(act, adventure, verdict.rulings, entry)
    credits.settle(act, adventure, entry)
    if adventure.is_over and _is_latest(adventure):
        if fights.current(act.campaign):
            fights.end(act, about=entry, quiet=True)
        rulebook(act.campaign).period_ended(act, Period.ADVENTURE, entry)
    if session:
        requests.cancel_all(act)
        GameSession.objects.filter(pk=session.pk).update(ended_at=timezone.now())
        sessions.set_running(act, None)
    return entry


def _apply_rulings(act: Act, adventure: Adventure, rulings: Mapping[Character, str], about: Entry) -> None:
    ruled_dead = set(adventure.parts.filter(ruling=Part.Ruling.DIED).values_list("character", flat=True))
    died_here = ruled_dead | {each.pk for each in fallen(adventure)}
    for character, ruling in rulings.items():
        credits.rule(adventure, character, ruling)
        sheet = rulebook(act.campaign).sheet_of(character)
        if ruling == Part.Ruling.DIED and sheet.pk not in ruled_dead:
            set_status(act, sheet, Character.Status.DEAD, about=about, quiet=True)
        elif not ruling and sheet.pk in died_here and sheet.status == Character.Status.DEAD:
            set_status(act, sheet, Character.Status.ACTIVE, about=about, quiet=True)
    if adventure.is_over:
        for character in fallen(adventure):
            credits.rule(adventure, character, Part.Ruling.DIED)


def fallen(adventure: Adventure) -> list[Character]:
    """Those who are dead, were last seen in this adventure, and have no ruling on it yet."""
    dead = Character.objects.filter(attendance__session__adventure=adventure, status=Character.Status.DEAD)
    unruled = dead.exclude(parts__adventure=adventure).distinct()
    return [each for each in unruled if credits.last_adventure(each) == adventure]


def _is_latest(adventure: Adventure) -> bool:
    """Closing or reopening an old adventure must not reset what a newer one has used up."""
    played = adventure.campaign.sessions.exclude(started_at=None).values("adventure").annotate(last=Max("id"))
    latest = played.order_by("-last").first()
    return latest is None or latest["adventure"] == adventure.pk


@master_service
def reopen(act: Act, adventure: Adventure) -> Entry:
    adventure.refresh_from_db()
    if not adventure.is_over:
        raise Refused(f"{adventure} is open already.")
    adventure.state = State.RUNNING
    adventure.save(update_fields=["state"])
    entry = act.notice(f"Reopened {adventure}.")
    credits.settle(act, adventure, entry)
    if closing := adventure.closings.order_by("entry_id").last():
        Entry.objects.filter(pk=closing.pk).update(struck=True)
        act.signal(about=closing.entry)
        if _is_latest(adventure):
            reverse_follow_ups(act, closing.entry, "reset")
    return entry


def undo_closing(act: Act, entry: Entry) -> Entry:
    """Take back the whole closing screen: the adventure, its deaths, and the end of the fight and the session."""
    closing = entry.closing
    adventure, session = closing.adventure, closing.session
    if adventure.closings.filter(entry_id__gt=entry.pk, entry__struck=False).exists():
        raise Refused(f"{adventure} has been closed again since. Undo that closing instead.")
    first = reopen(act, adventure) if adventure.is_over else act.notice("Took back a closing.", about=entry)
    Entry.objects.filter(pk=entry.pk).update(struck=True)
    # `fallen` finds those who stay dead again at the next closing.
    changed = set(entry.follow_ups.filter(kind="status", struck=False).values_list("figure", flat=True))
    for part in adventure.parts.filter(ruling=Part.Ruling.DIED, character__status=Character.Status.DEAD):
        if part.character_id in changed or credits.last_adventure(part.character) == adventure:
            part.delete()
    reverse_follow_ups(act, entry, "status")
    for ended in entry.follow_ups.filter(kind="fight_over", struck=False):
        if fights.can_resume(ended):
            fights.resume(act, ended)
    is_last = session and not act.campaign.sessions.filter(id__gt=session.id).exclude(started_at=None).exists()
    if session and is_last and session.ended_at and timezone.now() - session.ended_at < sessions.SAME_EVENING:
        GameSession.objects.filter(pk=session.pk).update(ended_at=None)
        sessions.set_running(act, session)
    return first


@master_service
def correct_part(
    act: Act, adventure: Adventure, character: Character, attended: Collection[GameSession], ruling: str
) -> Entry:
    """One cell of the attendance grid."""
    character.attendance.filter(session__adventure=adventure).exclude(session__in=attended).delete()
    for session in attended:
        character.attendance.get_or_create(session=session, defaults={"player": character.player})
    credits.rule(adventure, character, ruling)
    entry = act.notice(f"Corrected the attendance of {adventure}.", figure=character)
    credits.settle(act, adventure, entry)
    return entry


@master_service
def drop_plan(act: Act, adventure: Adventure) -> Entry:
    adventure.refresh_from_db()
    if adventure.state != State.PLANNED or adventure.credits.exists() or adventure.closings.exists():
        raise Refused(f"{adventure} has been played, so it stays on record. It can be abandoned instead.")
    adventure.delete()
    return act.signal(audience=Audience.MASTERS)


@master_service
def new_day(act: Act) -> Entry:
    entry = act.post("period", "A new day begins.")
    rulebook(act.campaign).period_ended(act, Period.DAY, entry)
    return entry


def undo_new_day(act: Act, entry: Entry) -> Entry:
    Entry.objects.filter(pk=entry.pk).update(struck=True)
    first = act.notice("It is the same day after all.", about=entry, quiet=True)
    reverse_follow_ups(act, entry, "reset")
    return first
