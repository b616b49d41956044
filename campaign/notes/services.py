from campaign.acts import Act, service
from campaign.errors import NotAllowed, Refused
from campaign.models import Audience, Entry, Seat
from campaign.notes.models import Handout, Note
from campaign.notes.reading import keeps, may_edit, notes_for

MAX_NOTES = 2000
OUT_OF_REACH = "This note has been removed or made private. Copy your text if you want to keep it."


class Conflict(Refused):
    """Someone else saved the note after this writer opened it."""


def _kept(act: Act, note: Note) -> Note:
    note = notes_for(act.seat).filter(pk=note.pk).first() or note
    if not keeps(act.seat, note):
        raise NotAllowed(f"Only its author and the {act.game.master} can do that to a note.")
    return note


def _tell_readers(act: Act, note: Note) -> Entry:
    if note.is_shared:
        return act.signal()
    readers = [note.author_id, *(handout.seat_id for handout in note.handouts.all())]
    signals = [act.signal(audience=Audience.PRIVATE, recipient_id=reader) for reader in readers]
    return signals[0]


def _write(act: Act, note: Note, title: str, text: str) -> Entry:
    note.title, note.text, note.version = title, text, note.version + 1
    note.save()
    note.versions.create(author=act.seat, title=title, text=text)
    return _tell_readers(act, note)


@service
def create(act: Act, note: Note, title: str, text: str, *, shared: bool = False) -> Entry:
    """`note` is unsaved, and has its adventure or figure if it is about one."""
    if act.campaign.notes.count() >= MAX_NOTES:
        raise Refused(f"A campaign can have {MAX_NOTES} notes, and this one has.")
    note.campaign, note.author = act.campaign, act.seat
    first = _write(act, note, title, text)
    if shared:
        hand_out(act, note, None)
    return first


@service
def edit(act: Act, note: Note, title: str, text: str, version: int) -> Entry:
    current = notes_for(act.seat).filter(pk=note.pk).first()
    if current is None or not may_edit(act.seat, current):
        raise Refused(OUT_OF_REACH)
    if current.version != version:
        raise Conflict(f"{current.versions.all()[0].author} saved this note while you were writing.")
    return _write(act, current, title, text)


@service
def hand_out(act: Act, note: Note, seat: Seat | None) -> Entry:
    """To one seat or, with None, to the table."""
    note = _kept(act, note)
    if note.removed or note.is_shared or any(handout.seat == seat for handout in note.handouts.all()):
        raise Refused("That note has been removed." if note.removed else "They can read that note already.")
    audience = Audience.PRIVATE if seat else Audience.EVERYONE
    entry = act.post("handout", note.title, audience=audience, recipient=seat)
    Handout.objects.create(entry=entry, note=note, seat=seat)
    return entry


@service
def withdraw(act: Act, note: Note) -> Entry:
    """Make it private again. Its title leaves the feed too."""
    note = _kept(act, note)
    first = _tell_readers(act, note)
    for handout in note.handouts.all():
        Entry.objects.filter(pk=handout.pk).update(text="", struck=True)
        act.signal(about=handout.entry)
    note.handouts.all().delete()
    return first


@service
def set_removed(act: Act, note: Note, removed: bool) -> Entry:
    note = _kept(act, note)
    note.removed = removed
    note.save(update_fields=["removed"])
    return _tell_readers(act, note)
