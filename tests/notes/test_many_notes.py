"""The lists of notes stay small however many there are, and their pages leave nothing out."""

from campaign.notes.models import Note
from tests.support.paging import MOST_BYTES, every_page, queries_for


def write(table, count, **values):
    campaign = table.campaign
    return Note.objects.bulk_create(
        Note(campaign=campaign, author=table.ana, title=f"Clue {number} ".ljust(100, "x"), **values)
        for number in range(count)
    )


def test_the_lists_are_small_and_their_queries_do_not_grow(table):
    adventure = table.play(table.kaylia)
    pages = [(seat, *page) for seat in (table.master, table.ana) for page in (["notes"], ["adventure", adventure])]
    write(table, 1, adventure=adventure)
    write(table, 1, adventure=adventure, removed=True)
    before = [queries_for(table, *page) for page in pages]
    write(table, 2000, adventure=adventure)
    write(table, 500, adventure=adventure, removed=True)
    assert max(len(table.read(*page).encode()) for page in pages) <= MOST_BYTES
    assert [queries_for(table, *page) for page in pages] == before


def test_links_lead_to_every_note_that_the_reader_may_see(table):
    notes = write(table, 420)
    shown = "".join(every_page(table, table.ana, "notes"))
    assert all(note.key in shown for note in notes)
    (page,) = every_page(table, table.ben, "notes")
    assert "No notes yet" in page


def test_an_adventure_lists_its_newest_notes_and_links_to_the_rest(table):
    adventure = table.play(table.kaylia)
    (unrelated,) = write(table, 1)
    notes = write(table, 60, adventure=adventure)
    page = table.read(table.ana, "adventure", adventure)
    assert notes[-1].key in page and notes[0].key not in page
    assert "All 60 notes" in page and f"{table.url('notes')}?adventure={adventure.key}" in page
    shown = "".join(every_page(table, table.ana, "notes", f"adventure={adventure.key}"))
    assert all(note.key in shown for note in notes) and unrelated.key not in shown
