from playwright.sync_api import expect

from campaign.notes import services
from campaign.notes.models import Note
from tests.support.browser import button
from tests.support.cast import Table
from tests.vault.support import zipped


def test_a_zip_is_previewed_imported_and_a_clash_decided(screens):
    table = Table()
    services.create(table.master, Note(), "Voss", "Written here.")
    content = zipped({"Voss.md": "From the file.", "a.pdf": ""} | {f"Scenes/Scene {n}.md": "Go." for n in range(52)})
    page = screens.phone(table.master, table.url("import_notes"))
    page.get_by_label("Markdown files or a zip").set_input_files({"name": "v.zip", "mimeType": "", "buffer": content})
    button(page, "Preview").click()
    expect(page.get_by_text("52 new, 1 for you to decide, 1 skipped.")).to_be_visible()
    button(page, "Import").click()
    page.get_by_role("link", name="Compare Voss").click()
    expect(page.get_by_role("insertion")).to_have_text("From the file.")
    button(page, "Use the file").click()
    expect(page.get_by_text("52 new, 1 updated, 1 skipped.")).to_be_visible()
    page.set_viewport_size({"width": 1366, "height": 768})
    assert Note.objects.get(title="Voss").text == "From the file."
