import pytest

from campaign.feed.models import Entry
from campaign.live.events import Viewer, read_news
from campaign.notes import services
from campaign.notes.markdown import as_html
from campaign.notes.models import Handout, Note
from starledger.recap.services import set_star
from tests.support.cast import now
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
    table.post(table.master, "hand_out_note", note, seat="table")
    assert readers(table, note) == {"Olga", "Ana", "Ben"}
    table.post(table.master, "withdraw_note", note)
    assert readers(table, note) == {"Olga"} and "Clue" not in table.read(table.ana, "table")


def test_the_second_writer_sees_the_conflict_and_keeps_their_text(table):
    note = write(table.master, shared=True, editable=True)
    anas, bens = (form_on(table.read(seat, "edit_note", note)) for seat in (table.ana, table.ben))
    table.post(table.ana, "edit_note", note, **anas | {"text": "Ana's theory"})
    conflict = table.post(table.ben, "edit_note", note, **bens | {"text": "Ben's theory"})
    assert (
        conflict.status_code == 422 and "Ana saved this note" in conflict.text and "Ana&#x27;s theory" in conflict.text
    )
    assert form_on(conflict.text)["text"] == "Ben's theory"
    table.post(table.ben, "edit_note", note, **form_on(conflict.text))
    assert [each.text for each in note.versions.filter(clashed=False)] == ["Ben's theory", "Ana's theory", "The butler"]


def test_a_writer_keeps_their_text_when_the_note_is_withdrawn(table):
    note = write(table.master, shared=True, editable=True)
    form = form_on(table.read(table.ana, "edit_note", note))
    services.withdraw(table.master, note)
    refused = table.post(table.ana, "edit_note", note, **form | {"text": "An hour's work"})
    assert form_on(refused.text)["text"] == "An hour's work" and Note.objects.get().text == "The butler"


def test_a_shared_note_does_not_name_its_secret_subject(table):
    planned = table.campaign.adventures.create(title="The Traitor")
    note = write(table.master, about={"adventure": planned}, shared=True)
    assert f'<a href="{planned.get_absolute_url()}">The Traitor</a>' in table.read(table.master, "note", note)
    assert planned.key not in table.read(table.ana, "note", note)
    assert "The Traitor" not in table.read(table.ana, "note", note) + table.read(table.ana, "notes")


def test_a_removed_note_can_be_brought_back(table):
    note = write(table.ana, about={"figure": table.kaylia}, shared=True)
    table.post(table.ana, "remove_note", note)
    assert readers(table, note) == {"Olga", "Ana"}
    table.post(table.ana, "remove_note", note, removed="no")
    assert "on Kaylia" in table.read(table.ben, "notes")


def test_handing_out_preselects_nobody(table):
    note = write(table.master)
    assert "seat" not in form_on(table.read(table.master, "hand_out_note", note))
    assert "Choose who gets it" in table.post(table.master, "hand_out_note", note).text
    assert readers(table, note) == {"Olga"}


def save(table, seat, note, text, form=None, tap=""):
    form = form or {"title": note.title, "version": now(note).version}
    return table.post(seat, "edit_note", note, tap=tap, **form | {"text": text})


@pytest.mark.parametrize(("choice", "text"), [("table", "The butler"), ("table-edits", "The cook")])
def test_the_table_edits_only_if_that_was_chosen(table, choice, text):
    handed = write(table.master)
    table.post(table.master, "hand_out_note", handed, seat=choice)
    table.post(table.master, "new_note", title="New", text="The butler", readers=choice)
    for note in Note.objects.all():
        save(table, table.ana, note, "The cook")
        assert readers(table, note) == {"Olga", "Ana", "Ben"}
    assert [note.text for note in Note.objects.all()] == [text, text]


def test_an_untouched_new_note_form_keeps_it_private(table):
    table.post(table.master, "new_note", **form_on(table.read(table.master, "new_note")) | {"title": "Clue"})
    assert readers(table, Note.objects.get()) == {"Olga"}


def test_editing_can_be_allowed_and_stopped_later(table):
    note = write(table.master, shared=True)
    table.post(table.master, "set_note_editable", note, editable="yes")
    save(table, table.ana, note, "The cook")
    table.post(table.master, "set_note_editable", note, editable="no")
    assert form_on(save(table, table.ana, note, "The maid").text)["text"] == "The maid"
    assert now(note).text == "The cook"


def shared_as_released(table):
    note = write(table.master)
    entry = Entry.objects.create(campaign=table.campaign, kind="handout", author=table.master, text=note.title)
    Handout.objects.create(entry=entry, note=note)
    return note


def test_a_note_shared_by_the_released_version_stays_editable(table):
    note = shared_as_released(table)
    save(table, table.ana, note, "The cook")
    assert now(note).text == "The cook"


def streamed(seat, after):
    return read_news(seat.campaign_id, [Viewer("page", seat, after.pk)], False).events["page"].decode()


@pytest.mark.parametrize("to_one", [False, True])
def test_a_removed_notes_title_leaves_the_feed_and_comes_back_with_it(table, to_one):
    note = write(table.ben)
    card = services.hand_out(table.ben, note, table.ana if to_one else None)
    table.post(table.master, "remove_note", note)
    for seat in table.ana, table.ben:
        for shown in streamed(seat, card), table.read(seat, "table"), table.read(seat, "entry", card):
            assert "A note was removed" in shown and "Clue" not in shown and note.key not in shown
    gone = table.client(table.ana).get(table.url("note", note))
    assert gone.status_code == 404 and "This note has been removed" in gone.text

    removal = Entry.objects.latest("id")
    table.post(table.master, "remove_note", note, removed="no")
    for shown in streamed(table.ana, removal), table.read(table.ana, "table"):
        assert "Clue" in shown and note.key in shown


def test_a_recap_does_not_keep_the_title_of_a_starred_note_that_was_removed(table):
    session, note = table.start(), shared_as_released(table)
    Entry.objects.filter(kind="handout").update(session=session)
    set_star(table.ana, Entry.objects.get(kind="handout"), True)
    assert "Clue" in table.read(table.ana, "session", session)
    services.set_removed(table.master, note, True)
    assert "Clue" not in table.read(table.ana, "session", session) + table.read(table.ana, "session_markdown", session)


def test_a_clash_stores_both_texts_once_and_a_retry_is_still_a_clash(table):
    note = write(table.master, shared=True, editable=True)
    opened = form_on(table.read(table.ben, "edit_note", note))
    save(table, table.ana, note, "The cook")
    for _ in range(2):
        assert "Ana saved this note" in save(table, table.ben, note, "The maid", opened, tap="once").text
    assert [each.text for each in note.versions.all()] == ["The maid", "The cook", "The butler"]
    assert now(note).text == "The cook"
    assert earlier_texts(table, table.ben, note) == ["The maid", "The cook", "The butler"]


def earlier_texts(table, seat, note):
    return [version.text for version in table.client(seat).get(table.url("note_versions", note)).context["pager"].page]


def test_an_overwritten_writer_sees_no_text_that_was_never_shared(table):
    note = write(table.master, text="Secret draft")
    stale = form_on(table.read(table.master, "edit_note", note))
    save(table, table.master, note, "As shared")
    services.hand_out(table.master, note, None, editable=True)
    save(table, table.ana, note, "Ana's")
    save(table, table.master, note, "Secret from an old tab", stale)
    save(table, table.ben, note, "Ben's")
    assert "Earlier texts" in table.read(table.ana, "note", note)
    assert earlier_texts(table, table.ana, note) == ["Ben's", "Ana's", "As shared"]

    services.withdraw(table.master, note)
    save(table, table.master, note, "Secret meanwhile")
    save(table, table.master, note, "Shared again")
    services.hand_out(table.master, note, None)
    assert earlier_texts(table, table.ana, note) == ["Shared again", "Ana's"]
    assert len(earlier_texts(table, table.master, note)) == 7


def test_removing_a_note_frees_room_and_bringing_it_back_needs_some(table, monkeypatch):
    monkeypatch.setattr(services, "MAX_NOTES", 2)
    first, second = write(table.ana), write(table.ana)
    assert "Remove one to make room" in table.post(table.ana, "new_note", title="Third").text
    table.post(table.ana, "remove_note", first)
    table.post(table.ana, "new_note", title="Third")
    assert "Remove one to make room" in table.post(table.ana, "remove_note", first, removed="no").text
    table.post(table.ana, "remove_note", second)
    table.post(table.ana, "remove_note", first, removed="no")
    assert [note.title for note in Note.objects.filter(removed=False)] == ["Third", "Clue"]


def test_removed_notes_come_a_page_at_a_time(table, monkeypatch):
    monkeypatch.setattr("campaign.notes.views.REMOVED_PER_PAGE", 1)
    for title in "Ancient", "Recent":
        services.set_removed(table.ana, write(table.ana, title), True)
    first, second = (table.client(table.ana).get(table.url("notes"), {"removed": page}).text for page in (1, 2))
    assert "Recent" in first and "Ancient" not in first and "removed=2" in first
    assert "Ancient" in second and "Recent" not in second
