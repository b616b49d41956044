import re

from playwright.sync_api import expect

from tests.pictures.support import image_file
from tests.support.browser import button
from tests.support.cast import Table
from tests.support.factories import NoteFactory

PASTE = """(box, bytes) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def test_a_portrait_is_uploaded_shown_zoomed_and_put_aside(screens):
    table = Table()
    phone = screens.phone(table.ana, table.url("sheet", table.kaylia))
    file = {"name": "me.png", "mimeType": "image/png", "buffer": image_file("teal", size=(600, 800))}
    phone.get_by_label("Portrait").set_input_files(file)
    expect(phone.locator("#identity img")).to_have_js_property("naturalWidth", 160)

    laptop = screens.laptop(table.master, table.url("sheet", table.kaylia))
    button(laptop, "Picture", exact=True).click()
    button(laptop, "Show to everyone").click()
    phone.get_by_alt_text("The picture on show").click()
    button(phone.get_by_role("dialog"), "Close").click()
    phone.get_by_text("Put aside").click()
    expect(phone.get_by_alt_text("The picture on show")).to_be_hidden()

    laptop.locator(".on-show summary").click()
    button(laptop, "Take down").click()
    expect(phone.locator(".on-show")).to_have_count(0)


def test_a_picture_is_pasted_into_a_note(screens):
    table = Table()
    note = NoteFactory(author=table.master, text="The docks")
    page = screens.laptop(table.master, table.url("edit_note", note))
    page.locator("textarea[name=text]").evaluate(PASTE, list(image_file(size=(600, 300))))
    expect(page.locator("textarea[name=text]")).to_have_value(re.compile(r"!\[\[picture-"), timeout=5000)
    button(page, "Save").click()
    expect(page.locator(".prose img")).to_have_js_property("naturalWidth", 600)


def test_a_picture_pasted_into_a_new_note_saves_it_and_writing_goes_on(screens):
    table = Table()
    page = screens.laptop(table.master, table.url("new_note"))
    page.on("dialog", lambda question: question.accept())
    page.get_by_label("Title").fill("Docks")
    text = page.locator("textarea[name=text]")
    text.fill("Wet")
    text.evaluate(PASTE, list(image_file(size=(600, 300))))
    expect(text).to_have_value(re.compile(r"Wet\s+!\[\[picture-"), timeout=5000)
    page.goto(page.url.split("/notes/")[0] + "/notes/new/")
    expect(text).to_have_value("")
