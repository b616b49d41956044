import re
from typing import Any

from django.db.models import Q, QuerySet
from django.urls import reverse

from campaign.notes.models import Note, PublicWords
from campaign.notes.permissions import notes_for, words_for
from campaign.notes.remarks import without_marks
from campaign.searchable import PublicCopy, Result, Searchable, strings_in
from campaign.seats.models import Seat

# Headings, bold and embedded pictures.
_MARKUP = re.compile(r"^#{1,6} |\*\*|!\[\[[^\[\]\n]{1,200}\.(?:png|jpe?g|webp|gif|heic)\]\]", re.MULTILINE | re.I)


def _notes(seat: Seat) -> QuerySet[Note]:
    return notes_for(seat).filter(removed=False).select_related(None).prefetch_related(None)


def _result(seat: Seat, note: Note) -> Result:
    text = " ".join([_MARKUP.sub("", without_marks(words_for(seat, note))), *(f"#{tag}" for tag in note.tags)])
    kind = "" if note.kind == Note.Kind.OTHER else note.kind.capitalize()
    return Result(note.title, reverse("note", args=[seat.campaign.key, note.key]), text, strings_in(note.aliases), kind)


def _worth_reading(seat: Seat, matching: Any) -> Q:
    return Q(author=seat) | Q(public_words=None) | Q(public_words__in=matching)


NOTES = Searchable(
    "notes",
    "Notes",
    Note,
    _notes,
    _result,
    20,
    titles=("title", "aliases"),
    texts=("text", "tags"),
    public_copy=PublicCopy(PublicWords, _worth_reading),
)
