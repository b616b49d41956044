"""Who may read and change a note."""

from django.db.models import Q, QuerySet

from campaign.models import Adventure, Figure
from campaign.notes.links import Directory
from campaign.notes.markdown.pieces import link_names, mask_link_names, without_link_names
from campaign.notes.models import Handout, Note, Version
from campaign.notes.remarks import without_remarks
from campaign.seats.models import Seat


def notes_of(campaign_id: int) -> QuerySet[Note]:
    """Pages, cards and the limit all start here. It includes removed notes, which can be restored."""
    return Note.objects.filter(campaign=campaign_id).exclude(adventure__removed=True)


def handouts_to(seat: Seat) -> QuerySet[Handout]:
    return Handout.objects.filter(Q(seat=None) | Q(seat=seat), note__campaign=seat.campaign_id)


def notes_for(seat: Seat) -> QuerySet[Note]:
    notes = notes_of(seat.campaign_id)
    if not seat.is_master:
        notes = notes.filter(Q(author=seat) | Q(pk__in=handouts_to(seat).values("note"), removed=False))
    return notes.select_related("author", "adventure", "figure").prefetch_related("handouts__seat")


def scenes_for(seat: Seat, adventure_id: int | None) -> QuerySet[Note]:
    scenes = notes_for(seat).filter(adventure=adventure_id, kind=Note.Kind.SCENE, removed=False)
    return scenes.defer("text").order_by("position", "pk")


def versions_for(seat: Seat, note: Note) -> QuerySet[Version]:
    """Its author and game masters see every version. Other editors see their own, and those since it was shared."""
    if keeps(seat, note):
        return note.versions.all()
    given = handouts_to(seat).filter(note=note).select_related("entry").order_by("pk").first()
    if given is None or not note.versions.filter(author=seat).exists():
        return note.versions.none()
    as_given = note.versions.filter(clashed=False, at__lte=given.entry.at).values("pk")[:1]
    return note.versions.filter(Q(author=seat) | Q(clashed=False, pk__gte=as_given))


def keeps(seat: Seat, note: Note) -> bool:
    """Its author and the game masters decide who reads a note, and can see its remarks and all its earlier texts."""
    return seat.is_master or note.author_id == seat.id


def text_for(seat: Seat, note: Note, version: Version | None = None, directory: Directory | None = None) -> str:
    """All that this seat may receive of the note's text, or of an earlier one.

    The name in `[[Name|words]]` may be a secret, so it stays only if the seat's `directory` shows that it is none.
    """
    text = (version or note).text
    if keeps(seat, note):
        return text
    text = without_remarks(text)
    names = link_names(text)
    return mask_link_names(text, [name for name in names if directory and directory.knows(note, name)])


def words_for(seat: Seat, note: Note) -> str:
    """The text as this seat reads it, for excerpts: the name behind a link's words may be a secret."""
    return without_link_names(text_for(seat, note))


def may_edit(seat: Seat, note: Note) -> bool:
    return not note.removed and (keeps(seat, note) or note.table_may_edit)


def subject_seen_by(note: Note, seat: Seat) -> Adventure | Figure | None:
    """A note can be handed out while the adventure or opponent that it is about is still secret."""
    secret = (note.adventure and note.adventure.is_secret) or (note.figure and note.figure.hidden)
    return None if secret and not seat.is_master else note.adventure or note.figure
