from playwright.sync_api import expect

from campaign.models import Adventure
from tests.support.browser import articles, button
from tests.support.factories import NoteFactory


def test_linking_rolling_and_revealing(screens, table):
    table.start()
    NoteFactory(author=table.master, title="Voss", kind="person", tags=["cartel"])
    text = "[[Voss]] waits with 1d4+1 guards from [[Port Zed]].\n\n%% The crate is trapped: 2d6. %%"
    NoteFactory(
        author=table.master, title="Docks", text=text, kind="scene", adventure=Adventure.objects.get(), shared=True
    )

    phone = screens.phone(table.master, table.url("new_note"))
    phone.get_by_label("Title").fill("Rumours")
    phone.locator("[name=text]").press_sequentially("Ask [[vo")
    expect(phone.get_by_role("option", name="Voss")).to_be_visible()
    phone.keyboard.press("Enter")
    button(phone, "Link", exact=True).click()
    phone.get_by_role("option", name="Docks").click()
    expect(phone.locator("[name=text]")).to_have_value("Ask [[Voss]][[Docks]]")
    button(phone, "Save", exact=True).click()
    phone.get_by_role("link", name="Docks").click()
    button(phone, "Roll 1d4+1").click()
    expect(phone.locator("#verdict")).to_contain_text("1d4")

    laptop = screens.laptop(table.master, table.url("table"))
    laptop.locator("#tool-tabs").get_by_text("Prep").click()
    laptop.locator("#scenes summary").click()
    button(laptop, "Roll 2d6").click()
    expect(articles(laptop).filter(has_text="2d6")).to_be_visible()
    button(laptop.locator("#scenes"), "Reveal", exact=True).click()
    button(laptop, "Undo the reveal").click()
    expect(laptop.locator("#scenes .remark")).to_be_visible()
    phone.goto(table.url("notes") + "?kind=scene")
