"""Adventures: planning them, the closing screen, and corrections."""

import datetime
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from django.db.models import Max
from django.utils import timezone

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed import undo
from campaign.feed.models import Audience, Entry
from campaign.models import Adventure, GameSession
from characters.adventures.models import Closing, Part
from characters.adventures.services import adventure_log, credits, periods, sessions
from characters.adventures.services.sessions import still_there
from characters.combat.services import fights
from characters.rulebook import Period, rulebook
from characters.sheets.models import Character
from characters.sheets.services import set_status
from rolls.requests import services as requests

State = Adventure.State


def _audience_of(adventure: Adventure) -> str:
    return Audience.MASTERS if adventure.is_secret else Audience.EVERYONE


@master_service
def save_adventure(act: Act, adventure: Adventure, title: str | None = None, summary: str | None = None) -> Entry:
    """Plan a new adventure or reword one. Players learn of a planned one only when it starts."""
    if adventure.pk:
        still_there(adventure)
    else:
        adventure.campaign, adventure.title = act.campaign, title or ""
    adventure.summary = adventure.summary if summary is None else summary
    adventure.save()
    entry = act.refresh_pages(audience=_audience_of(adventure))
    if title and title != adventure.title:
        adventure_log.set_adventure(act, entry, adventure, title=title)
    return entry


@master_service
def enter_past(act: Act, title: str, summary: str, date: datetime.date, present: Collection[Character]) -> Entry:
    adventure = act.campaign.adventures.create(title=title, summary=summary, state=State.COMPLETE)
    entry = act.notice(f"Entered a past {act.game.adventure}: {adventure}.")
    sessions.enter_past(act, entry, adventure, date, present)
    return entry


@dataclass
class Verdict:
    """What the closing screen says."""

    state: str
    title: str = ""
    present: Collection[Character] | None = None
    """Who played the running session. With None it is all who seem to have."""
    absent: Collection[Character] | None = None
    """Who did not. With None it is all the others; otherwise whoever is in neither stays as they are."""
    rulings: Mapping[Character, str] = field(default_factory=dict)


@master_service
def close(act: Act, adventure: Adventure, session: GameSession | None, verdict: Verdict) -> Entry:
    """End the running `session`, the adventure, or both."""
    running = act.campaign.running_session
    if running and running.adventure_id != adventure.pk:
        running = None
    if still_there(adventure).is_over or session != running:
        raise Refused("This has been closed already, or a session has started since. Look at the table.")
    title = verdict.title or adventure.title
    ending = {State.COMPLETE: "is complete", State.ABANDONED: "was abandoned"}.get(State(verdict.state), "goes on")
    entry = act.post("closing", f"{'Ended the game session. ' if running else ''}{title} {ending}.")
    Closing.objects.create(entry=entry, adventure=adventure, session=running)
    adventure_log.set_adventure(act, entry, adventure, state=verdict.state)
    if title != adventure.title:
        adventure_log.set_adventure(act, entry, adventure, title=title)
    if running:
        _take_attendance(act, entry, running, verdict)
    for character, ruling in verdict.rulings.items():
        _rule(act, entry, adventure, character, ruling)
    if adventure.is_over:
        for character in last_seen_in(adventure):
            adventure_log.rule_by_fate(act, entry, adventure, character)
    credits.settle(act, adventure, entry)
    if adventure.is_over and _is_latest(adventure):
        if fights.current(act.campaign):
            fights.end(act, about=entry, quiet=True)
        periods.end(act, Period.ADVENTURE, entry)
    if running:
        adventure_log.set_ended(act, entry, running, timezone.now())
        requests.update_waiting(act)
    return entry


def require_no_fight(act: Act, closing: Entry, correction: Entry) -> None:
    """A closing that is redone cannot end a fight that it did not end the first time."""
    fight = fights.current(act.campaign)
    if fight is None or fight.began_id > closing.pk or closing.follow_ups.filter(kind="fight_over", struck=False):
        return
    ends_adventure = closing.adventure_changes.filter(aspect="state").exclude(after=State.RUNNING).exists()
    if ends_adventure and _is_latest(closing.closing.adventure):
        raise undo.InTheWay(act.seat, fight.began, "That fight has been resumed since. End it first.")


def _take_attendance(act: Act, entry: Entry, session: GameSession, verdict: Verdict) -> None:
    marked = {each.character_id: each.character for each in session.attendance.select_related("character")}
    present = {each.pk: each for each in (sessions.attending(session) if verdict.present is None else verdict.present)}
    absent = marked.values() if verdict.absent is None else verdict.absent
    changes = {each: False for each in absent if each.pk in marked.keys() - present.keys()}
    changes |= {each: True for each in present.values() if each.pk not in marked}
    adventure_log.set_present(act, entry, session, changes)


def _rule(act: Act, entry: Entry, adventure: Adventure, character: Character, ruling: str) -> None:
    """Died kills the character and Survived revives them, unless they have played another adventure since."""
    sheet = rulebook(act.campaign).sheet_of(character)
    was_ruled_dead = adventure.parts.filter(character=sheet, ruling=Part.Ruling.DIED).exists()
    last = credits.last_adventure(sheet)
    if last not in (None, adventure) and _played_after(last, adventure):
        adventure_log.rule(act, entry, adventure, sheet, ruling)
    elif ruling == Part.Ruling.DIED:
        set_status(act, sheet, Character.Status.DEAD, about=entry, quiet=True)
        adventure_log.rule(act, entry, adventure, sheet, "")
        adventure_log.rule_by_fate(act, entry, adventure, sheet)
    else:
        if not ruling and sheet.status == Character.Status.DEAD and (was_ruled_dead or last == adventure):
            set_status(act, sheet, Character.Status.ACTIVE, about=entry, quiet=True)
        adventure_log.rule(act, entry, adventure, sheet, ruling)


def _played_after(one: Adventure | None, other: Adventure) -> bool:
    latest = GameSession.objects.filter(adventure__in=[one, other]).last()
    return bool(latest and latest.adventure_id != other.pk)


def last_seen_in(adventure: Adventure) -> list[Character]:
    attended = Character.objects.filter(attendance__session__adventure=adventure).distinct()
    return [each for each in attended if credits.last_adventure(each) == adventure]


def fallen(adventure: Adventure) -> list[Character]:
    """Those who are dead, were last seen in this adventure, and have no ruling on it yet."""
    ruled = set(adventure.parts.values_list("character", flat=True))
    return [each for each in last_seen_in(adventure) if each.status == Character.Status.DEAD and each.pk not in ruled]


def _is_latest(adventure: Adventure) -> bool:
    """Closing or reopening an old adventure must not reset what a newer one has used up."""
    played = adventure.campaign.sessions.exclude(started_at=None).values("adventure").annotate(last=Max("id"))
    latest = played.order_by("-last").first()
    return latest is None or latest["adventure"] == adventure.pk


@master_service
def reopen(act: Act, adventure: Adventure) -> Entry:
    if not still_there(adventure).is_over:
        raise Refused(f"{adventure} is open already.")
    entry = act.post("reopening", f"Reopened {adventure}.")
    adventure_log.set_adventure(act, entry, adventure, state=State.RUNNING)
    credits.settle(act, adventure, entry)
    take_back_resets(act, entry, entry)
    return entry


def take_back_resets(act: Act, reopening: Entry, correction: Entry) -> None:
    """Undo the resets that the end of the adventure made on the sheets."""
    adventure = reopening.adventure_changes.all()[0].adventure
    closing = (
        adventure.closings.filter(entry__kind="closing", entry__struck=False, entry_id__lt=reopening.pk)
        .order_by("entry_id")
        .last()
    )
    if closing and _is_latest(adventure):
        resets = closing.entry.follow_ups.filter(kind__in=["reset", "marker"], struck=False)
        undo.strike(act, list(resets), reopening)


def bring_back_resets(act: Act, reopening: Entry, correction: Entry) -> None:
    for reset in reopening.struck_entries.filter(kind__in=["reset", "marker"]).order_by("id"):
        undo.restore(act, reset, correction)


@master_service
def correct_part(
    act: Act,
    adventure: Adventure,
    character: Character,
    attended: Mapping[GameSession, bool] | None = None,
    ruling: str | None = None,
) -> Entry:
    """One cell of the attendance grid. Whatever is not given stays as it is."""
    entry = act.post("attendance", f"Corrected the attendance of {still_there(adventure)}.", figure=character)
    for session, is_present in (attended or {}).items():
        adventure_log.set_present(act, entry, still_there(session), {character: is_present})
    if ruling is not None:
        _rule(act, entry, adventure, character, ruling)
    credits.settle(act, adventure, entry)
    return entry


def can_be_removed(adventure: Adventure) -> bool:
    """True of a planned adventure, and of one whose sessions were all entered afterwards."""
    return not adventure.sessions.exclude(started_at=None).exists()


@master_service
def remove(act: Act, adventure: Adventure) -> Entry:
    if not can_be_removed(still_there(adventure)):
        raise Refused(f"{adventure} has been played, so it stays on record. It can be abandoned instead.")
    audience = _audience_of(adventure)
    entry = act.post("removal", f"Removed the {act.game.adventure} {adventure}.", audience=audience)
    # Those discarded already too, so that none can come back without its adventure.
    for session in GameSession.all_objects.filter(adventure=adventure):
        adventure_log.discard(act, entry, session)
    adventure_log.set_adventure(act, entry, adventure, removed=True)
    credits.settle(act, adventure, entry)
    return entry
