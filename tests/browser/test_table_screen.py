from playwright.sync_api import expect

from campaign.notes import services as notes
from campaign.notes.models import Note
from campaign.pictures import showing
from characters.combat.services import fights
from tests.support.accessibility import faults_on
from tests.support.browser import button


def test_a_tv_is_paired_follows_the_game_and_is_cut_off(screens, table):
    table.play(table.kaylia, table.brakka)
    tv = screens.laptop(None, "/screen/", viewport={"width": 1920, "height": 1080})
    master = screens.laptop(table.master, table.url("screens"))
    master.get_by_label("The code on the screen").fill(tv.locator(".code").inner_text())
    button(master, "Approve").click()
    expect(tv.get_by_text("Last time")).to_be_visible()
    button(master, "Show the QR code").click()
    expect(tv.get_by_text("Scan to join")).to_be_visible()
    button(master, "Hide the QR code").click()
    table.start()
    fights.set_order(table.master, [table.kaylia, table.opponent(), table.brakka])
    table.test(typed=[3]), table.test(typed=[12], difficulty=2)
    screens.wake(table)
    expect(tv.locator("#latest .die")).to_have_text("12")
    expect(tv.get_by_text("Then Death Bot, Brakka")).to_be_visible()
    expect(tv.get_by_role("button").or_(tv.get_by_role("link"))).to_have_count(0)
    note = Note()
    notes.create(table.master, note, "The docks", "Fog rolls in. " * 40)
    showing.show_note(table.master, note)
    screens.wake(table)
    expect(tv.locator("#on-show")).to_contain_text("Fog rolls in")
    assert faults_on(tv) == []
    button(master, "Cut off").click()
    expect(tv.locator(".code")).to_be_visible()
