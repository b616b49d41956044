from campaign.notes import services
from tests.access.row import MASTER, OWNER, SEATED, Row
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


def scene(table):
    text = "Meet [[Kaylia]] and [[Nobody]] for 2d6 days. %% A trap. %%"
    return [NoteFactory(author=table.ana, title="Docks", text=text, shared=True, kind="scene", tags=["port"])]


def revealed(table):
    (note,) = scene(table)
    services.reveal_passage(table.ana, note, 0, 1)
    return [note]


ROWS = [
    Row("note", SEATED, scene),
    Row("scene", SEATED, scene, is_page=False),
    Row("scene", OWNER, private_note, is_page=False),
    Row("link_suggestions", SEATED, is_page=False),
    Row("about", SEATED, lambda t: ["opponent", t.opponent()]),
    Row("about", MASTER, lambda t: ["opponent", t.opponent(hidden=True)]),
    Row("move_scene", MASTER, scene, {"by": 1}),
    Row("reveal_passage", OWNER, scene, {"number": 0, "version": 1}),
    Row("hide_passage", OWNER, revealed, {"version": 2}),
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
