from django import template
from django.db.models import QuerySet

from campaign.models import Adventure
from campaign.notes.markdown import as_html_or_plain
from campaign.notes.models import Note
from campaign.notes.permissions import notes_for, subject_seen_by
from campaign.seats.models import Seat

register = template.Library()
register.filter("markdown", as_html_or_plain)
register.filter(subject_seen_by)


@register.filter
def privacy(note: Note) -> str:
    readers = "; ".join(str(handout.seat) for handout in note.handouts.all())
    return f"Private; handed to {readers}" if readers else "Private"


@register.filter
def notes_seen_by(adventure: Adventure, seat: Seat) -> QuerySet[Note]:
    return notes_for(seat).filter(adventure=adventure, removed=False).defer("text")
