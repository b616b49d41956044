from django import template
from django.core.paginator import Page, Paginator
from django.utils.safestring import SafeString

from campaign.models import Adventure
from campaign.notes.display import NoteRenderer
from campaign.notes.models import Note
from campaign.notes.permissions import notes_for, subject_seen_by, text_for
from campaign.notes.web_addresses import with_links
from campaign.seats.models import Seat

NOTES_ON_ADVENTURE = 20

register = template.Library()
register.filter(with_links)
register.filter(subject_seen_by)


@register.filter
def text_seen_by(note: Note, seat: Seat) -> str:
    return text_for(seat, note)


@register.filter
def html_seen_by(note: Note, seat: Seat) -> SafeString:
    return NoteRenderer(seat).html(note)


@register.filter
def privacy(note: Note) -> str:
    readers = "; ".join(str(handout.seat) for handout in note.handouts.all())
    return f"Private; handed to {readers}" if readers else "Private"


@register.filter
def notes_seen_by(adventure: Adventure, seat: Seat) -> "Page[Note]":
    """The newest. The list of notes has the rest."""
    notes = notes_for(seat).filter(adventure=adventure, removed=False).defer("text")
    return Paginator(notes, NOTES_ON_ADVENTURE).page(1)
