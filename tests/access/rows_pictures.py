from campaign.pictures import services, showing
from tests.access.row import MASTER, OWNER, SEATED, Row
from tests.pictures.support import encoded, upload
from tests.support.factories import NoteFactory


def portrait(table):
    services.set_picture(table.ana, table.kaylia, encoded("blue"))
    services.set_picture(table.ana, table.kaylia, encoded())
    return ["figure", table.kaylia]


def shown(table):
    showing.show_upload(table.master, encoded())
    return [table.campaign.showings.get()]


def note(table):
    return [NoteFactory(author=table.ana)]


def file(table, *args):
    return {"picture": upload()}


ROWS = [
    Row("picture", SEATED, lambda t: portrait(t) and [encoded().digest, "face"], is_page=False),
    Row("manage_picture", OWNER, portrait),
    Row("upload_picture", OWNER, portrait, file),
    Row("remove_picture", OWNER, portrait, {}),
    Row("bring_back_picture", OWNER, portrait, lambda *given: {"digest": encoded("blue").digest}),
    Row("add_picture_to_note", OWNER, note, file),
    Row("showings", MASTER, lambda t: shown(t) and []),
    Row("upload_and_show", MASTER, post=file),
    Row("show_picture", MASTER, lambda t: portrait(t) and [encoded().digest], {}),
    Row("show_note", MASTER, note, {}),
    Row("take_down", MASTER, shown, {}),
]
