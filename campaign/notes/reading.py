"""Who may read and change a note, and its Markdown as safe HTML."""

import nh3
from django.db.models import Q, QuerySet
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from campaign.models import Adventure, Figure, Seat
from campaign.notes.models import Handout, Note

# No images: one from another host would tell that host who is reading.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True})
_MARKDOWN.enable(["table", "strikethrough"]).disable("image")


def as_html(text: str) -> SafeString:
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.tag == "h1":
            token.tag = "h2"  # The page has its own h1.
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return mark_safe(nh3.clean(html, url_schemes={"http", "https", "mailto"}))


def notes_for(seat: Seat) -> QuerySet[Note]:
    notes = Note.objects.filter(campaign=seat.campaign_id)
    if not seat.is_master:
        handed = Handout.objects.filter(Q(seat=None) | Q(seat=seat), note__removed=False).values("note")
        notes = notes.filter(Q(author=seat) | Q(pk__in=handed))
    return notes.select_related("author", "adventure", "figure").prefetch_related("handouts__seat")


def keeps(seat: Seat, note: Note) -> bool:
    """Its author and the game masters decide who reads a note, and can see its earlier texts."""
    return seat.is_master or note.author_id == seat.id


def may_edit(seat: Seat, note: Note) -> bool:
    return not note.removed and (keeps(seat, note) or note.is_shared)


def subject_seen_by(note: Note, seat: Seat) -> Adventure | Figure | None:
    """A note can be handed out while the adventure or opponent that it is about is still secret."""
    planned = note.adventure and note.adventure.state == Adventure.State.PLANNED
    secret = planned or (note.figure and note.figure.hidden)
    return None if secret and not seat.is_master else note.adventure or note.figure
