from campaign.notes import services
from campaign.notes.models import Note
from tests.access.row import MASTER, Row
from tests.vault.support import prepared


def batch(table):
    services.create(table.master, Note(), "Voss", "Written here.")
    return [prepared(table.master, {"Voss.md": "From the file.", "Docks.md": "Wet.", "rules.pdf": ""})]


def held(table):
    [made] = batch(table)
    return [made, made.items.get(status="held")]


ROWS = [
    Row("import_notes", MASTER),
    Row("download_notes", MASTER, is_page=False),
    Row("notes_import", MASTER, batch),
    Row("step_notes_import", MASTER, batch, {}),
    Row("cancel_notes_import", MASTER, batch, {}),
    Row("compare_imported_note", MASTER, held),
    Row("decide_imported_note", MASTER, held, {"choice": "both"}),
]
