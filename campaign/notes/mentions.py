"""Where a thing is spoken of: in which notes, and in which sessions."""

import re
from collections.abc import Iterable

from django.db.models import Max, Q

from campaign.feed.audiences import entries_for
from campaign.feed.models import Audience, Entry
from campaign.models import Adventure, GameSession
from campaign.notes.links import Directory, names_in
from campaign.notes.models import Handout, Note, Redirect
from campaign.notes.permissions import keeps, notes_for, notes_of
from campaign.notes.remarks import without_remarks
from campaign.notes.targets import Target
from campaign.searchable import proposed
from campaign.seats.everyone import everyone
from campaign.seats.models import Seat
from campaign.text import fold, pattern_for


def _any_name(target: Target) -> str:
    return "|".join(filter(None, map(pattern_for, (target.name, *target.aliases)))) or re.escape(target.name)


def may_link_to(target: Target) -> Q:
    """Narrows the notes down to those that are worth reading."""
    redirected = Redirect.objects.filter(kind=target.kind, **target.as_redirect()).values("note")
    return Q(text__regex=rf"\[\[([^\[\]\n]*/)? *({_any_name(target)})") | Q(pk__in=redirected)


def backlinks(directory: Directory, target: Target) -> list[Note]:
    """A link in a remark counts only for those who can read the remark."""
    seat, found = directory.seat, []
    for note in notes_for(seat).filter(may_link_to(target), removed=False).prefetch_related("redirects"):
        text = note.text if keeps(seat, note) else without_remarks(note.text)
        if note.key != target.key and target in directory.resolve(note, names_in(text)).values():
            found.append(note)
    return sorted(found, key=fold)


def _said_in(seat: Seat, target: Target, named: str) -> set[int]:
    """The pattern is slow, so it reads only each session's last likely message, and the others if that one fails."""
    likely = entries_for(seat).filter(proposed("message", (target.name, *target.aliases)), struck=False)
    last = dict(likely.exclude(session=None).values_list("session").annotate(Max("pk")))
    found = set(Entry.objects.filter(pk__in=last.values(), text__regex=named).values_list("session", flat=True))
    doubtful = likely.filter(session__in=last.keys() - found, text__regex=named)
    return found | set(doubtful.values_list("session", flat=True))


def sessions_mentioning(seat: Seat, target: Target, linking: Iterable[Note]) -> list[GameSession]:
    """By name in chat or the summary, or by a handout of it or of one of the notes that link to it. Newest first."""
    named = rf"(?<!\w)({_any_name(target)})(?!\w)"
    entries = entries_for(seat).filter(struck=False)
    handed = entries.filter(handout__note__key__in=[target.key, *(note.key for note in linking)])
    sessions = GameSession.objects.filter(campaign=seat.campaign_id, adventure__in=Adventure.objects.visible_to(seat))
    mentions = Q(summary__regex=named) | Q(pk__in=_said_in(seat, target, named)) | Q(pk__in=handed.values("session"))
    return list(sessions.filter(mentions).select_related("adventure").reverse())


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))


def met_in(session: GameSession) -> list[Note]:
    """The people and places of a session, by title. It draws only on what the whole table may see.

    They are the shared notes that were handed out, linked from a handout, or named in open chat or the summary.
    """
    to_table = Handout.objects.filter(seat=None, note__campaign=session.campaign_id)
    shared = notes_of(session.campaign_id).filter(removed=False, pk__in=to_table.values("note"))
    known = list(shared.filter(kind__in=[Note.Kind.PERSON, Note.Kind.PLACE]).defer("text"))
    if not known:
        return []
    directory, keys = Directory(everyone(session.campaign)), set()
    for note in shared.filter(handouts__seat=None, handouts__entry__session=session).prefetch_related("redirects"):
        linked = directory.resolve(note, names_in(without_remarks(note.text))).values()
        keys |= {note.key, *(target.key for target in linked)}
    chat = session.entries.filter(kind="message", audience=Audience.EVERYONE, struck=False)
    said = f" {' | '.join(map(_words, [session.summary, *chat.values_list('text', flat=True)]))} "
    vocabulary = set(said.split())

    def came_up(name: str) -> bool:
        words = _words(name)
        return words.partition(" ")[0] in vocabulary and f" {words} " in said

    return sorted(
        (note for note in known if note.key in keys or any(map(came_up, [note.title, *note.aliases]))), key=fold
    )
