from playwright.sync_api import expect

from characters.library.models import LibraryOpponent
from tests.support.browser import articles, button


def test_a_pasted_table_is_rolled_from_the_tab_and_its_opponents_brought_out(screens, table):
    LibraryOpponent.objects.create(campaign=table.campaign, name="Void Cultist", rank=1, vitality="4")
    page = screens.laptop(table.master, table.url("new_random_table"))
    page.get_by_label("Name").fill("Spaceport encounters")
    page.get_by_label("Rows").fill("1-3 Two Void Cultists, who want\n2d6 credits\n4+ 2 [[Void Cultist]]")
    button(page, "Preview").click()
    button(page, "Save").click()
    expect(page.get_by_role("heading", name="Spaceport encounters")).to_be_visible()

    page.goto(table.url("table"))
    page.get_by_role("radio", name="Tables").check()
    button(page, "Roll Spaceport encounters").click()
    card = articles(page).filter(has_text="Spaceport encounters").first
    button(card, "Bring out 2 × Void Cultist").click()
    expect(button(card, "Bring out")).to_have_count(0)
    expect(page.locator("#tools")).to_contain_text("Void Cultist")
    # The live update that brought them has left the list of tables alone.
    expect(button(page, "Roll Spaceport encounters")).to_be_visible()
