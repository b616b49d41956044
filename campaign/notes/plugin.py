from django.db.models import prefetch_related_objects

from campaign.feed.kinds import EntryKind, register_entry_kind
from campaign.models import Entry


def load_notes(entries: list[Entry]) -> None:
    prefetch_related_objects(entries, "handout__note")


register_entry_kind(EntryKind("handout", "notes/card.html", load=load_notes, is_letter=True))
