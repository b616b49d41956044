import pytest

from campaign.notes import services
from campaign.notes.models import Note
from campaign.notes.reading import as_html
from tests.support.forms import form_on


def write(seat, title="Clue", text="The butler", about=None, **options):
    note = Note(**about or {})
    services.create(seat, note, title, text, **options)
    return note


def readers(table, note):
    url = table.url("note", note)
    return {seat.name for seat in table.campaign.seats.all() if table.client(seat).get(url).status_code == 200}


@pytest.mark.parametrize(
    "text",
    ["<script>alert(1)</script>", "[x](javascript:alert(1))", "![x](http://example.org/x.png)", "<a hx-get=/ >x</a>"],
)
def test_markup_stays_text(text):
    assert not any(live in as_html(text) for live in ("<script", 'href="javascript', "<img", "<a hx-"))


def test_markdown_is_drawn():
    assert as_html("# Plan\n**Go** in") == "<h2>Plan</h2>\n<p><strong>Go</strong> in</p>\n"


def test_a_private_note_is_handed_to_one_player_then_the_table_then_withdrawn(table):
    note = write(table.master)
    assert readers(table, note) == {"Olga"}
    table.post(table.master, "hand_out_note", note, seat=table.ana.key)
    assert readers(table, note) == {"Olga", "Ana"}
    assert "Clue" in table.read(table.ana, "table") and "Clue" not in table.read(table.ben, "table")
    assert table.client(table.ana).get(table.url("edit_note", note)).status_code == 403
    table.post(table.master, "hand_out_note", note, seat="")
    assert readers(table, note) == {"Olga", "Ana", "Ben"}
    table.post(table.master, "withdraw_note", note)
    assert readers(table, note) == {"Olga"} and "Clue" not in table.read(table.ana, "table")


def test_the_second_writer_sees_the_conflict_and_keeps_their_text(table):
    note = write(table.master, shared=True)
    anas, bens = (form_on(table.read(seat, "edit_note", note)) for seat in (table.ana, table.ben))
    table.post(table.ana, "edit_note", note, **anas | {"text": "Ana's theory"})
    conflict = table.post(table.ben, "edit_note", note, **bens | {"text": "Ben's theory"})
    assert (
        conflict.status_code == 422 and "Ana saved this note" in conflict.text and "Ana&#x27;s theory" in conflict.text
    )
    assert form_on(conflict.text)["text"] == "Ben's theory"
    table.post(table.ben, "edit_note", note, **form_on(conflict.text))
    assert [each.text for each in note.versions.all()] == ["Ben's theory", "Ana's theory", "The butler"]


def test_a_writer_keeps_their_text_when_the_note_is_withdrawn(table):
    note = write(table.master, shared=True)
    form = form_on(table.read(table.ana, "edit_note", note))
    services.withdraw(table.master, note)
    refused = table.post(table.ana, "edit_note", note, **form | {"text": "An hour's work"})
    assert form_on(refused.text)["text"] == "An hour's work" and Note.objects.get().text == "The butler"


def test_a_shared_note_does_not_name_its_secret_subject(table):
    planned = table.campaign.adventures.create(title="The Traitor")
    note = write(table.master, about={"adventure": planned}, shared=True)
    assert "The Traitor" in table.read(table.master, "note", note)
    assert "The Traitor" not in table.read(table.ana, "note", note) + table.read(table.ana, "notes")


def test_a_removed_note_can_be_brought_back(table):
    note = write(table.ana, about={"figure": table.kaylia}, shared=True)
    table.post(table.ana, "remove_note", note)
    assert readers(table, note) == {"Olga", "Ana"}
    table.post(table.ana, "remove_note", note, removed="no")
    assert "on Kaylia" in table.read(table.ben, "notes")
