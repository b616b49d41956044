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
def notes_seen_by(adventure: Adventure, seat: Seat) -> QuerySet[Note]:
    return notes_for(seat).filter(adventure=adventure, removed=False).defer("text")
