from campaign.notes import services
from tests.access.row import OWNER, SEATED, Row
from tests.support.factories import NoteFactory


def private_note(table):
    text = "# Heist\n\n- Get *in*\n- Get [out](https://example.org)"
    return [NoteFactory(author=table.ana, title="Plans", text=text)]


def shared_note(table):
    (note,) = private_note(table)
    services.hand_out(table.ana, note, None)
    return [note]


def editable_note(table):
    (note,) = private_note(table)
    services.hand_out(table.ana, note, None, editable=True)
    return [note]


def note_that_ben_edited(table):
    (note,) = editable_note(table)
    services.edit(table.ben, note, "Plans", "Stay home", note.version)
    return [note]


ROWS = [
    Row("notes", SEATED, lambda t: shared_note(t) and []),
    Row("new_note", SEATED),
    Row("note", OWNER, private_note),
    Row("note", SEATED, shared_note),
    Row("edit_note", OWNER, private_note),
    Row("edit_note", OWNER, shared_note),
    Row("edit_note", SEATED, editable_note),
    Row("note_versions", SEATED, note_that_ben_edited),
    Row("set_note_editable", OWNER, editable_note, {"editable": "no"}),
    Row("note_versions", OWNER, shared_note),
    Row("hand_out_note", OWNER, shared_note),
    Row("withdraw_note", OWNER, shared_note, {}),
    Row("remove_note", OWNER, shared_note, {}),
]
