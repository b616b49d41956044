from playwright.sync_api import expect

from tests.encounters.support import in_library
from tests.support.browser import articles, button
from tests.support.factories import AdventureFactory


def test_prepare_on_a_phone_and_run_from_the_table(screens, table):
    adventure = AdventureFactory(campaign=table.campaign)
    in_library(table, "Dock Thug", vitality="1d4+2")
    phone = screens.phone(table.master, table.url("adventure", adventure))
    dialog = phone.get_by_role("dialog")
    for noun, name in (("encounter", "Dock ambush"), ("parcel", "Strongbox")):
        button(phone, f"New {noun}").click()
        dialog.get_by_label("Name").fill(name)
        button(dialog, "Add").click()
        expect(phone.get_by_role("group", name=name)).to_be_visible()
    button(phone, "Opponents for Dock ambush").click()
    dialog.get_by_label("How many").fill("3")
    button(dialog, "Add Dock Thug").click()
    expect(phone.get_by_text("Party wins")).to_be_visible()
    button(phone, "Loot for Strongbox").click()
    button(dialog, "Credit Points").click()
    expect(dialog.get_by_role("heading")).to_contain_text("Credit Points")
    dialog.get_by_label("How many").fill("120")
    button(dialog, "Add").click()
    expect(button(phone, "Give Strongbox")).to_be_visible()

    laptop = screens.laptop(table.master, table.url("table"))
    player = screens.phone(table.ana, table.url("table"))
    laptop.get_by_role("radio", name="Prep").check()
    button(laptop, "Start Dock ambush", exact=True).click()
    expect(button(laptop, "Next turn")).to_be_visible()
    expect(articles(player).filter(has_text="Dock Thug 1 to 3 appear")).to_have_count(1)

    button(articles(laptop).filter(has_text="Started Dock ambush"), "Undo").click()
    expect(button(laptop, "Next turn")).to_have_count(0)
    expect(player.get_by_text("Dock Thug")).to_have_count(0)

    laptop.get_by_role("radio", name="Prep").check()
    button(laptop, "Give Strongbox").click()
    laptop.get_by_role("dialog").get_by_label("Kaylia").check()
    button(laptop.get_by_role("dialog"), "Give").click()
    expect(articles(player).first).to_contain_text("120 Credit Points")
