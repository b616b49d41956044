from typing import Any

from django.db.models import Max

from campaign.acts import Act, service
from campaign.exceptions import NotAllowed, Refused
from campaign.feed.models import Audience, Entry
from campaign.notes import remarks
from campaign.notes.merging import with_remarks_of
from campaign.notes.models import Handout, Note
from campaign.notes.permissions import keeps, may_edit, notes_for, notes_of
from campaign.seats.models import Seat

MAX_NOTES = 2000
OUT_OF_REACH = "This note has been removed, or made private or read-only. Copy your text if you want to keep it."
# The entry holds no title, so that there is none to leak once the note has gone.
HANDOUT_TEXT = "Handed out a note"


class Conflict(Refused):
    """Someone else saved the note after this writer opened it."""


def _kept(act: Act, note: Note) -> Note:
    if not keeps(act.seat, note):
        raise NotAllowed(f"Only its author and the {act.game.master} can do that to a note.")
    if current := notes_for(act.seat).filter(pk=note.pk).first():
        return current
    raise Refused("That note has been removed.")


def _tell_readers(act: Act, note: Note) -> Entry:
    if note.is_shared:
        return act.refresh_pages()
    readers = [note.author_id, *(handout.seat_id for handout in note.handouts.all())]
    signals = [act.refresh_pages(audience=Audience.PRIVATE, recipient_id=reader) for reader in readers]
    return signals[0]


def _require_room(act: Act) -> None:
    if notes_of(act.campaign.pk).filter(removed=False).count() >= MAX_NOTES:
        raise Refused(f"A campaign can have {MAX_NOTES:,} notes, and this one has. Remove one to make room.")


def refresh_cards(act: Act, note: Note) -> None:
    """Call when a note is renamed, goes or comes back, so that open feeds follow."""
    for handout in note.handouts.select_related("entry"):
        entry = handout.entry
        # Version 1.0.0 stored the title here.
        Entry.objects.filter(pk=entry.pk).update(text=HANDOUT_TEXT)
        act.refresh_pages(about=entry)
        if entry.recipient_id and entry.author_id != act.seat.id:
            act.refresh_pages(about=entry, audience=Audience.PRIVATE, recipient_id=entry.author_id)


def _whole_text(act: Act, note: Note, typed: str) -> str:
    """It can pass the limit on a note's length, as a refusal would tell the writer how much is hidden."""
    return typed if keeps(act.seat, note) else with_remarks_of(note.text, typed)


def _write(act: Act, note: Note, title: str, text: str) -> Entry:
    note.title, note.text, note.version = title, text, note.version + 1
    if note.kind != Note.Kind.SCENE:
        note.position = 0
    elif not note.position:
        last = act.campaign.notes.filter(adventure=note.adventure_id).aggregate(last=Max("position"))["last"]
        note.position = (last or 0) + 1
    note.save()
    note.versions.create(author=act.seat, title=title, text=text)
    return _tell_readers(act, note)


@service
def create(act: Act, note: Note, title: str, text: str, *, shared: bool = False, editable: bool = False) -> Entry:
    """`note` is unsaved, and has its adventure or figure if it is about one, and any kind, tags and aliases."""
    _require_room(act)
    note.campaign, note.author = act.campaign, act.seat
    first = _write(act, note, title, text)
    if shared:
        hand_out(act, note, None, editable=editable)
    return first


def edit(seat: Seat, note: Note, title: str, text: str, version: int, **details: Any) -> Entry:
    """`details` are any of `kind`, `tags`, `aliases` and `adventure`.

    After a `Conflict` the text is among the note's versions. That takes a second act, as a refusal rolls back.
    """
    try:
        return _edit(seat, note, title, text, version, **details)
    except Conflict:
        _keep_clashed(seat, note, title, text)
        raise


@service
def _edit(act: Act, note: Note, title: str, text: str, version: int, **details: Any) -> Entry:
    current = notes_for(act.seat).filter(pk=note.pk).first()
    if current is None or not may_edit(act.seat, current):
        raise Refused(OUT_OF_REACH)
    if not keeps(act.seat, current) and remarks.parse(text).remarks:
        raise Refused(
            f"Not saved: only this note's author and the {act.game.master} can put a private remark in it. "
            "Move yours to a note of your own. To show %% or <!-- to everyone, type a backslash before it."
        )
    if current.version != version:
        raise Conflict(f"{current.versions.filter(clashed=False)[0].author} saved this note while you were writing.")
    if details.get("adventure", current.adventure) != current.adventure:
        current.position = 0
    for name, value in details.items():
        setattr(current, name, value)
    is_renamed = title != current.title
    first = _write(act, current, title, _whole_text(act, current, text))
    if is_renamed:
        refresh_cards(act, current)
    return first


@service
def _keep_clashed(act: Act, note: Note, title: str, text: str) -> None:
    """Posts no entry, or a retry with the same idempotency key would look like a successful save."""
    text = _whole_text(act, Note.objects.filter(pk=note.pk).first() or note, text)
    note.versions.get_or_create(author=act.seat, title=title, text=text, clashed=True)


@service
def hand_out(act: Act, note: Note, seat: Seat | None, *, editable: bool = False) -> Entry:
    """To one seat or, with None, to the table."""
    note = _kept(act, note)
    if note.removed or note.is_shared or any(handout.seat == seat for handout in note.handouts.all()):
        raise Refused("That note has been removed." if note.removed else "They can read that note already.")
    audience = Audience.PRIVATE if seat else Audience.EVERYONE
    entry = act.post("handout", HANDOUT_TEXT, audience=audience, recipient=seat)
    Handout.objects.create(entry=entry, note=note, seat=seat, read_only=bool(seat) or not editable)
    return entry


@service
def set_editable(act: Act, note: Note, editable: bool) -> Entry:
    note = _kept(act, note)
    if not note.handouts.filter(seat=None).update(read_only=not editable):
        raise Refused("That note is no longer shared with the table.")
    return _tell_readers(act, note)


@service
def withdraw(act: Act, note: Note) -> Entry:
    """Make it private again. Its title leaves the feed too."""
    note = _kept(act, note)
    first = _tell_readers(act, note)
    refresh_cards(act, note)
    note.handouts.all().delete()
    return first


@service
def set_removed(act: Act, note: Note, removed: bool) -> Entry:
    note = _kept(act, note)
    if note.removed and not removed:
        _require_room(act)
    note.removed = removed
    note.save(update_fields=["removed"])
    first = _tell_readers(act, note)
    refresh_cards(act, note)
    return first
