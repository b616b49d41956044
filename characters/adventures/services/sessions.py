"""Game sessions and who attended them."""

import datetime
from collections.abc import Collection, Mapping
from typing import TypedDict, TypeVar

from django.db.models import Max, Min, Q, QuerySet
from django.utils import timezone

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.live import connections
from campaign.models import Adventure, Campaign, GameSession
from characters.adventures.models import Attendance, Closing
from characters.adventures.services import adventure_log, credits
from characters.planning.coming import NO_DEVICE, said
from characters.sheets.models import Character
from rolls.requests import services as requests

# A player still counts as present for this long after their phone disconnects.
RECENTLY = datetime.timedelta(minutes=15)
SAME_EVENING = datetime.timedelta(hours=24)

Row = TypeVar("Row", Adventure, GameSession)


class DiscardFacts(TypedDict, total=False):
    """When the session's first and last entries were made, so that it can take them in again."""

    first: str
    last: str


def party(campaign: Campaign) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign, status=Character.Status.ACTIVE, spare=False)


def _expected(campaign: Campaign) -> QuerySet[Character]:
    """Those whose players are connected, and those whom the game master runs for a player with no device."""
    connected = Q(player__in=connections.alive().values("seat")) | Q(player__seen_at__gt=timezone.now() - RECENTLY)
    # A removed player's characters stay with the game master too, but nobody plays them.
    removed = campaign.seats.exclude(removed_at=None)
    left_behind = Q(played_by="") & (
        Q(pk__in=Attendance.objects.filter(player__in=removed).values("character"))
        | Q(pk__in=campaign.entries.filter(kind="opening", author__in=removed).values("figure"))
    )
    return party(campaign).filter(connected | (Q(player=None) & ~left_behind))


def promised(session: GameSession) -> QuerySet[Character]:
    """Those who said yes to a session that was planned for about when this one started."""
    return party(session.campaign).filter(said("yes", session.campaign, session.started_at))


def attending(session: GameSession) -> list[Character]:
    """Those marked present, and while it runs late arrivals whom nobody has marked yet, unless they were unticked."""
    campaign = session.campaign
    cast = Character.objects.filter(campaign=campaign)
    marked = cast.filter(attendance__session=session)
    if campaign.running_session_id != session.pk:
        return list(marked)
    arrived = connections.alive().exclude(seat__figures__in=marked.values("pk")).values("seat")
    rolled = session.entries.filter(kind="roll", quiet=False, figure__isnull=False).values("figure")
    late = cast.filter(Q(player__in=arrived, status=Character.Status.ACTIVE) | Q(pk__in=rolled), spare=False)
    return list(cast.filter(Q(pk__in=marked) | Q(pk__in=late.exclude(pk__in=adventure_log.marked_absent(session)))))


def at_the_table(campaign: Campaign) -> list[Character]:
    """Whom a request asks by default. If nobody is known to be there, it is all who were not unticked."""
    everyone, session = party(campaign), campaign.running_session
    if session is None:
        return list(everyone)
    present = everyone.filter(pk__in=[each.pk for each in attending(session)])
    return list(present or everyone.exclude(pk__in=adventure_log.marked_absent(session)))


def still_there(row: Row) -> Row:
    """An adventure or a session as it stands under the lock."""
    row.refresh_from_db()
    if row.removed:
        raise Refused(f"{row} has just been removed.")
    return row


def require_past(act: Act, date: datetime.date) -> None:
    if date > timezone.localdate(timezone=act.campaign.zone):
        raise Refused(f"{date.day} {date:%B %Y} is still to come. Give the day on which it was played.")


def _put_in_play(act: Act, entry: Entry, adventure: Adventure) -> None:
    if not adventure.is_over:
        adventure_log.set_adventure(act, entry, adventure, state=Adventure.State.RUNNING)


def _plan_again_if_unplayed(act: Act, entry: Entry, adventure: Adventure) -> None:
    adventure.refresh_from_db()
    if adventure.state == Adventure.State.RUNNING and not adventure.sessions.exists():
        adventure_log.set_adventure(act, entry, adventure, state=Adventure.State.PLANNED)


def next_adventure(campaign: Campaign) -> Adventure | None:
    """What Start goes on with: the adventure played last if it is unfinished, or else the first planned."""
    running = Adventure.objects.running().filter(campaign=campaign)
    return running.first() or campaign.adventures.filter(state=Adventure.State.PLANNED).first()


@master_service
def start(act: Act, adventure: Adventure | None = None) -> Entry:
    campaign, now = act.campaign, timezone.now()
    if campaign.running_session_id:
        raise Refused("A game session is running already.")
    adventure = adventure or next_adventure(campaign)
    if adventure is None:
        title = f"{act.game.adventure.capitalize()} {campaign.adventures.count() + 1}"
        adventure = campaign.adventures.create(title=title)
    if still_there(adventure).is_over:
        raise Refused(f"{adventure} is over. Reopen it first.")
    today = now.astimezone(campaign.zone).date()
    session = campaign.sessions.create(adventure=adventure, date=today, started_at=now)
    adventure_log.set_running(act, session)
    excused = party(campaign).filter(NO_DEVICE, said("no", campaign, now))
    present = list(_expected(campaign).exclude(pk__in=excused))
    names = ", ".join(map(str, present)) or "nobody yet"
    text = f"Started a game session of {adventure}. Present: {names}."
    # A yes marks nobody present, or someone who never came would earn the adventure.
    if awaited := [each.name for each in promised(session) if each not in present]:
        text += f" Said yes, but not connected: {', '.join(awaited)}."
    entry = act.notice(text)
    _put_in_play(act, entry, adventure)
    adventure_log.set_present(act, entry, session, dict.fromkeys(present, True))
    return entry


@master_service
def mark_present(act: Act, character: Character) -> Entry | None:
    session = act.campaign.running_session
    if session is None:
        raise Refused("No game session is running.")
    if session.attendance.filter(character=character).exists():
        return None
    entry = act.notice("Arrived.", figure=character, data={"arrival": True})
    adventure_log.set_present(act, entry, session, {character: True})
    return entry


def attachable(session: GameSession) -> QuerySet[Entry]:
    """What happened shortly before Start was pressed, and belongs to no other session."""
    if session.started_at is None:
        return Entry.objects.none()
    window = (session.started_at - SAME_EVENING, session.started_at)
    return session.campaign.entries.filter(Q(session=None) | Q(session=session), at__range=window).order_by("id")


@master_service
def attach_earlier(act: Act, session: GameSession, first: Entry | None) -> Entry:
    """The session takes in everything from `first` on, and lets go of anything before that."""
    earlier = attachable(still_there(session))
    earlier.update(session=None)
    if first:
        earlier.filter(id__gte=first.id).update(session=session)
    return act.refresh_pages()


@master_service
def correct(
    act: Act,
    session: GameSession,
    date: datetime.date | None = None,
    adventure: Adventure | None = None,
    present: Mapping[Character, bool] | None = None,
) -> Entry:
    """Whatever is not given stays as it is, and so does the attendance of anyone not named."""
    former = still_there(session).adventure
    adventure = still_there(adventure or former)
    if adventure.is_over and session.pk == act.campaign.running_session_id:
        raise Refused(f"{adventure} is over, and this session is still running.")
    if date:
        require_past(act, date)
    session.date, session.adventure = date or session.date, adventure
    session.save(update_fields=["date", "adventure"])
    marks = dict.fromkeys(session.attendance.values_list("character", flat=True), True)
    marks |= {each.pk: is_present for each, is_present in (present or {}).items()}
    names = ", ".join(each.name for each in act.campaign.figures.all() if marks.get(each.pk)) or "nobody"
    entry = act.notice(f"Corrected a game session: {session}, {adventure}. Present: {names}.")
    adventure_log.set_present(act, entry, session, present or {})
    if adventure != former:
        _put_in_play(act, entry, adventure)
        _plan_again_if_unplayed(act, entry, former)
        if session.ended_at:
            # Its closing belongs to the other adventure, and can no longer set it running again.
            adventure_log.set_ended(act, entry, session, session.ended_at)
    for each in {former, adventure}:
        credits.settle(act, each, entry)
    return entry


@master_service
def add_past(act: Act, adventure: Adventure, date: datetime.date, present: Collection[Character]) -> Entry:
    entry = act.notice(f"Entered a past game session of {still_there(adventure)}.")
    enter_past(act, entry, adventure, date, present)
    return entry


def enter_past(
    act: Act, entry: Entry, adventure: Adventure, date: datetime.date, present: Collection[Character]
) -> None:
    require_past(act, date)
    session = act.campaign.sessions.create(adventure=adventure, date=date)
    _put_in_play(act, entry, adventure)
    adventure_log.set_present(act, entry, session, dict.fromkeys(present, True))
    credits.settle(act, adventure, entry)


@master_service
def discard(act: Act, session: GameSession) -> Entry:
    """For a session started or entered by mistake. Its entries stay, outside any session."""
    adventure = still_there(session).adventure
    span = session.entries.aggregate(first=Min("at"), last=Max("at"))
    facts = {name: at.isoformat() for name, at in span.items() if at}
    began = f" at {session.started_at.astimezone(act.campaign.zone):%H:%M}" if session.started_at else ""
    summary = ", with its summary" if session.summary else ""
    entry = act.post("discard", f"Discarded the game session of {session}{began} in {adventure}{summary}.", data=facts)
    Closing.objects.create(entry=entry, adventure=adventure, session=session)
    if session.started_at:
        adventure_log.set_ended(act, entry, session, session.ended_at or timezone.now())
    adventure_log.discard(act, entry, session)
    release_entries(act, entry, entry)
    _plan_again_if_unplayed(act, entry, adventure)
    credits.settle(act, adventure, entry)
    requests.update_waiting(act)
    return entry


def release_entries(act: Act, discarding: Entry, correction: Entry) -> None:
    act.campaign.entries.filter(session=discarding.closing.session_id or 0).update(session=None)


def take_entries_back(act: Act, discarding: Entry, correction: Entry) -> None:
    if span := discarding.data:
        released = act.campaign.entries.filter(session=None, at__range=(span["first"], span["last"]))
        released.update(session=discarding.closing.session_id)
