from playwright.sync_api import expect

from starledger.demo import library as demo
from tests.benchmark.library import fill
from tests.library.support import BESTIARY
from tests.support.browser import button
from tests.support.cast import Table


def test_a_bestiary_is_pasted_and_gear_is_opened_and_picked(screens):
    table = Table()
    demo.fill_solar_blades(table.campaign)
    master = screens.laptop(table.master, table.url("library"))
    master.get_by_role("link", name="Paste opponents").click()
    master.get_by_label("Or paste the cells").fill(BESTIARY.replace("Leech,1", "Leech,2"))
    button(master, "Preview").click()
    master.get_by_label("Replace mine").check()
    button(master, "Save").click()
    button(master, "Séance Drone").click()
    master.get_by_label("HD").fill("9")
    button(master, "Save").click()
    expect(button(master, "Séance Drone")).to_contain_text("HD 9")
    button(master, "Séance Drone").click()
    button(master.get_by_role("dialog"), "Remove").click()
    expect(button(master, "Séance Drone")).to_have_count(0)

    master = screens.phone(table.master, table.url("library") + "?kind=gear")
    master.get_by_label("Choose all 6").check()
    button(master, "Open to players").click()
    expect(master.get_by_text("Open", exact=True)).to_have_count(6)

    ana = screens.phone(table.ana, table.url("gear", table.kaylia))
    button(ana, "Pick gear").first.click()
    ana.get_by_label("How many").press("Enter")
    ana.get_by_role("searchbox", name="Search").fill("sabre")
    expect(ana.locator("#picks li")).to_have_count(1)
    expect(ana.get_by_role("searchbox", name="Search")).to_be_focused()
    button(ana, "Add Comet-glass sabre").click()
    expect(ana.get_by_role("region", name="Gear", exact=True)).to_contain_text("Comet-glass sabre")


def test_an_opponent_on_the_second_page_is_brought_out_to_the_table(screens):
    table = Table()
    fill(table.campaign, opponents=25, tables=0)
    master = screens.laptop(table.master, table.url("library"))
    button(master, "Vent Lurker 0").click()
    button(master, "Bring out").click()
    master.get_by_role("dialog").get_by_label("Search").fill("vent")
    button(master, "Next").click()
    button(master, "Bring out Vent Lurker 9").click()
    expect(button(master, "Damage Vent Lurker 9")).to_be_visible()
