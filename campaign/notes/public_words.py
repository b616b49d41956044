"""Spares a player's search from reading notes that match only in their secrets: the delay would tell of those."""

from collections.abc import Iterable
from typing import Any

from campaign.notes.markdown.pieces import without_link_names
from campaign.notes.models import Note, PublicWords
from campaign.notes.remarks import without_remarks


def store_public_words(notes: Iterable[Any], table: Any = PublicWords.objects) -> None:
    """For notes that have none yet. `save` does this by itself, but `bulk_create` does not."""
    rows = (
        table.model(note_id=note.pk, text="\n".join([note.title, *note.aliases, *note.tags, public]))
        for note in notes
        if (public := without_link_names(without_remarks(note.text))) != note.text
    )
    table.bulk_create(rows, batch_size=100)


def after_save(instance: Note, raw: bool, **signal: Any) -> None:
    if not raw:
        PublicWords.objects.filter(note=instance).delete()
        store_public_words([instance])
