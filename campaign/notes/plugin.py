from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django.db.models.signals import post_save, pre_save
from django.template import Context

from campaign.feed.kinds import EntryKind, register_entry_kinds
from campaign.feed.models import Entry
from campaign.menus import Link, menu_item
from campaign.notes import public_words, renames
from campaign.notes.models import Handout, Note, PublicWords, Redirect, Version
from campaign.notes.permissions import notes_for, notes_of
from campaign.notes.search import NOTES
from campaign.notes.targets import TargetKind, register_link_targets
from campaign.searchable import register_searchable
from campaign.seats.models import Seat
from campaign.slots import fill_slot, fills_slot
from campaign.stylesheets import add_stylesheet
from campaign.tables import export_tables, keep_on_server
from campaign.templatetags.starledger import tab


def load_notes(entries: list[Entry]) -> None:
    """A card shows its note as it is now, and nothing of one that has gone."""
    standing = notes_of(entries[0].campaign_id).filter(removed=False).only("key", "title")
    prefetch_related_objects(entries, Prefetch("handout__note", standing, to_attr="standing_note"))


def standing_notes(seat: Seat) -> QuerySet[Note]:
    return notes_for(seat).filter(removed=False)


add_stylesheet("prose", 35)
register_searchable(NOTES)
export_tables(Note, Version, Handout, Redirect)
keep_on_server(PublicWords)
register_link_targets(
    TargetKind(
        "note",
        "Note",
        10,
        Note,
        standing_notes,
        "note",
        name_field="title",
        aliases_field="aliases",
        redirect_field="target_note",
        named_by="author",
    )
)
pre_save.connect(renames.before_save)
post_save.connect(public_words.after_save, sender=Note)
fill_slot("prep_tab", "notes/on_table.html", position=200)
register_entry_kinds(EntryKind("handout", "notes/card.html", load=load_notes, is_direct_message=True))


@menu_item(500)
def notes(seat: Seat) -> list[Link]:
    return [Link("Notes", "notes", "and handouts")]


@fills_slot("tabs", position=140)
def notes_tab(context: Context) -> str:
    return tab(context, "Notes", "note", "notes")
