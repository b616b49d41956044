"""Game sessions and who attended them."""

import datetime
from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.acts import Act, master_service
from campaign.errors import Refused
from campaign.live import connections
from campaign.models import Adventure, Campaign, Entry, GameSession
from characters.models import Attendance, Character
from characters.rulebook import rulebook
from characters.services import credits

# A phone that has just locked itself is still at the table.
RECENTLY = datetime.timedelta(minutes=15)
SAME_EVENING = datetime.timedelta(hours=24)


def party(campaign: Campaign) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign, status=Character.Status.ACTIVE, spare=False)


def _connected(campaign: Campaign) -> QuerySet[Character]:
    here = Q(player__in=connections.alive().values("seat")) | Q(player__seen_at__gt=timezone.now() - RECENTLY)
    return party(campaign).filter(here)


def at_the_table(campaign: Campaign) -> list[Character]:
    """Those marked present, and late arrivals whom nobody has marked yet. Failing that, the whole party."""
    everyone, session = party(campaign), campaign.running_session
    if session is None:
        return list(everyone)
    marked = everyone.filter(attendance__session=session)
    arrived = connections.alive().exclude(seat__figures__in=marked.values("pk")).values("seat")
    rolled = session.entries.filter(kind="roll", figure__isnull=False).values("figure")
    return list(everyone.filter(Q(pk__in=marked) | Q(player__in=arrived) | Q(pk__in=rolled)) or everyone)


def set_running(act: Act, session: GameSession | None) -> None:
    act.campaign.running_session = session
    act.campaign.save(update_fields=["running_session"])


def next_adventure(campaign: Campaign) -> Adventure | None:
    """What Start goes on with: the adventure played last if it is unfinished, or else the first planned."""
    running = campaign.adventures.filter(state=Adventure.State.RUNNING).order_by("-sessions__date", "-sessions__id")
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
    adventure.refresh_from_db()
    if adventure.is_over:
        raise Refused(f"{adventure} is over. Reopen it first.")
    is_first = not adventure.sessions.exists()
    adventure.state = Adventure.State.RUNNING
    adventure.save(update_fields=["state"])
    today = now.astimezone(campaign.zone).date()
    session = campaign.sessions.create(adventure=adventure, date=today, started_at=now)
    set_running(act, session)
    present = list(_connected(campaign))
    set_attendance(session, present)
    names = ", ".join(map(str, present)) or "nobody yet"
    entry = act.notice(f"Started a game session of {adventure}. Present: {names}.")
    if is_first:
        rulebook(campaign).adventure_began(act, entry)
    return entry


def set_attendance(session: GameSession, present: Collection[Character]) -> None:
    session.attendance.exclude(character__in=present).delete()
    Attendance.objects.bulk_create(
        [Attendance(session=session, character=each, player_id=each.player_id) for each in present],
        ignore_conflicts=True,
    )


@master_service
def mark_present(act: Act, character: Character) -> Entry | None:
    session = act.campaign.running_session
    if session is None:
        raise Refused("No game session is running.")
    _, is_new = session.attendance.get_or_create(character=character, defaults={"player": character.player})
    return act.notice("Arrived.", figure=character, data={"arrival": True}) if is_new else None


def attachable(session: GameSession) -> QuerySet[Entry]:
    """What happened shortly before Start was pressed, and belongs to no other session."""
    if session.started_at is None:
        return Entry.objects.none()
    window = (session.started_at - SAME_EVENING, session.started_at)
    return session.campaign.entries.filter(Q(session=None) | Q(session=session), at__range=window).order_by("id")


@master_service
def attach_earlier(act: Act, session: GameSession, first: Entry | None) -> Entry:
    """The session takes in everything from `first` on, and lets go of anything before that."""
    earlier = attachable(session)
    earlier.update(session=None)
    if first:
        earlier.filter(id__gte=first.id).update(session=session)
    return act.signal()


@master_service
def correct(
    act: Act, session: GameSession, date: datetime.date, adventure: Adventure, present: Collection[Character]
) -> Entry:
    session.refresh_from_db()
    adventure.refresh_from_db()
    former = session.adventure
    if adventure.is_over and session.pk == act.campaign.running_session_id:
        raise Refused(f"{adventure} is over, and this session is still running.")
    session.date, session.adventure = date, adventure
    session.save(update_fields=["date", "adventure"])
    Adventure.objects.filter(pk=adventure.pk, state=Adventure.State.PLANNED).update(state=Adventure.State.RUNNING)
    set_attendance(session, present)
    names = ", ".join(map(str, present)) or "nobody"
    entry = act.notice(f"Corrected a game session: {session}, {adventure}. Present: {names}.")
    for each in {former, adventure}:
        credits.settle(act, each, entry)
    _shelve_if_unplayed(former)
    return entry


@master_service
def add_past(act: Act, adventure: Adventure, date: datetime.date, present: Collection[Character]) -> Entry:
    set_attendance(act.campaign.sessions.create(adventure=adventure, date=date), present)
    Adventure.objects.filter(pk=adventure.pk, state=Adventure.State.PLANNED).update(state=Adventure.State.RUNNING)
    entry = act.notice(f"Entered a past game session of {adventure}.")
    credits.settle(act, adventure, entry)
    return entry


@master_service
def discard(act: Act, session: GameSession) -> Entry:
    """For a session started or entered by mistake. Its entries stay, outside any session."""
    if session.pk == act.campaign.running_session_id:
        set_running(act, None)
    entry = act.notice(f"Discarded the game session of {session}.")
    GameSession.objects.filter(pk=session.pk).delete()
    credits.settle(act, session.adventure, entry)
    _shelve_if_unplayed(session.adventure)
    return entry


def _shelve_if_unplayed(adventure: Adventure) -> None:
    unplayed = Adventure.objects.filter(pk=adventure.pk, state=Adventure.State.RUNNING, sessions=None)
    unplayed.update(state=Adventure.State.PLANNED)
