from playwright.sync_api import expect

from characters.library.models import LibraryOpponent
from tests.support.browser import articles, button


def test_a_pasted_table_is_rolled_from_the_tab_and_its_opponents_brought_out(screens, table):
    LibraryOpponent.objects.create(campaign=table.campaign, name="Void Cultist", rank=1, vitality="4")
    page = screens.laptop(table.master, table.url("new_random_table"))
    page.get_by_label("Name").fill("Spaceport encounters")
    page.get_by_label("Rows").fill("d6 Who is there\n1-3 Two Void Cultists, who want\n2d6 credits\n4+ 2 [[Void Cultist]]")
    button(page, "Preview").click()
    page.screenshot(path="/tmp/tables-1.png") #S
    button(page, "Save").click()
    expect(page.get_by_role("heading", name="Spaceport encounters")).to_be_visible()
    phone = screens.phone(table.master, page.url); button(phone, "Roll in secret").click(); expect(button(phone, "Reveal")).to_be_visible(); phone.screenshot(path="/tmp/tables-2.png", animations="disabled") #S

    page.goto(table.url("table"))
    page.get_by_role("radio", name="Tables").check()
    button(page, "Roll Spaceport encounters").click()
    card = articles(page).filter(has_text="Spaceport encounters").first
    page.wait_for_timeout(500); page.screenshot(path="/tmp/tables-3.png") #S
    button(card, "Bring out 2 × Void Cultist").click()
    expect(button(card, "Bring out")).to_have_count(0)
    expect(page.locator("#tools")).to_contain_text("Void Cultist")
    # The live update that brought them has left the list of tables alone.
    expect(button(page, "Roll Spaceport encounters")).to_be_visible()
