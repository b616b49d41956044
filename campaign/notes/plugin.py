from django.db.models import Prefetch, prefetch_related_objects

from campaign.feed.kinds import EntryKind, register_entry_kinds
from campaign.feed.models import Entry
from campaign.menus import Link, menu_item
from campaign.models import Adventure
from campaign.notes.models import Handout, Note, Redirect, Version
from campaign.notes.permissions import notes_for, notes_of
from campaign.notes.search import NOTES
from campaign.notes.targets import TargetKind, register_link_targets
from campaign.searchable import register_searchable
from campaign.seats.models import Seat
from campaign.stylesheets import add_stylesheet
from campaign.tables import export_tables


def load_notes(entries: list[Entry]) -> None:
    """A card shows its note as it is now, and nothing of one that has gone."""
    standing = notes_of(entries[0].campaign_id).filter(removed=False).only("key", "title")
    prefetch_related_objects(entries, Prefetch("handout__note", standing, to_attr="standing_note"))


add_stylesheet("prose", 35)
register_searchable(NOTES)
export_tables(Note, Version, Handout, Redirect)
register_link_targets(
    TargetKind(
        "note", "Note", 10, Note, lambda seat: notes_for(seat).filter(removed=False), "note", "title", "aliases"
    ),
    TargetKind("adventure", "Adventure", 30, Adventure, Adventure.objects.visible_to, "adventure", "title"),
)
register_entry_kinds(EntryKind("handout", "notes/card.html", load=load_notes, is_direct_message=True))


@menu_item(500)
def notes(seat: Seat) -> list[Link]:
    return [Link("Notes", "notes", "and handouts")]
