from playwright.sync_api import expect

from tests.support.accessibility import faults_on
from tests.support.browser import button


def test_a_chase_is_made_revealed_followed_on_a_phone_and_taken_off(screens, table):
    master = screens.laptop(table.master, table.url("table"))
    phone = screens.phone(table.ana, table.url("sheet", table.kaylia))
    master.locator("#tool-tabs").get_by_text("Prep").click()
    button(master, "New track").click()
    master.get_by_role("dialog").get_by_label("Name", exact=True).fill("Canyon run")
    master.get_by_text("For a chase").click()
    master.get_by_label("Marker 1").fill("Crew")
    master.get_by_label("Marker 2").fill("Patrol")
    button(master, "Put it on the table").click()
    button(master, "Move Crew on").click()
    button(master, "Reveal Canyon run").click()
    chase = phone.get_by_role("group", name="Canyon run")
    expect(chase).to_contain_text("Crew: 1 of 6")
    button(master, "Move Crew on").click()
    expect(chase).to_contain_text("Crew: 2 of 6")
    assert faults_on(master) == []
    button(master, "Edit Canyon run").click()
    button(master, "Take it off the table").click()
    expect(chase).to_have_count(0)
    expect(master.get_by_role("dialog")).to_be_hidden()
