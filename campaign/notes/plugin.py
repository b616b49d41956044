from django.db.models import Prefetch, prefetch_related_objects

from campaign.feed.kinds import EntryKind, register_entry_kind
from campaign.models import Entry
from campaign.notes.reading import notes_of


def load_notes(entries: list[Entry]) -> None:
    """A card shows its note as it is now, and nothing of one that has gone."""
    standing = notes_of(entries[0].campaign_id).filter(removed=False).only("key", "title")
    prefetch_related_objects(entries, Prefetch("handout__note", standing, to_attr="standing_note"))


register_entry_kind(EntryKind("handout", "notes/card.html", load=load_notes, is_letter=True))
