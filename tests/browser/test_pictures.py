from playwright.sync_api import expect

from tests.pictures.support import image_file
from tests.support.browser import button
from tests.support.cast import Table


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
