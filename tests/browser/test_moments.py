"""Moments and sounds mark what happens now, in the open, to oneself."""

from playwright.sync_api import expect

from characters.sheets import services as sheets
from tests.support.browser import button

WATCH = """() => {
  window.moments = [];
  window.tones = 0;
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes) for (const node of addedNodes) {
      if (node.id === "moment") moments.push([node.dataset.moment, getComputedStyle(node).pointerEvents]);
    }
  }).observe(document.body, { childList: true });
  OscillatorNode.prototype.start = () => tones++;
  OscillatorNode.prototype.stop = () => {};
}"""
CRITICAL, FUMBLE = [13], [20]


def test_only_an_open_live_roll_of_ones_own_has_a_moment(screens, table):
    phone = screens.phone(table.ana, table.url("enter"))
    phone.evaluate(WATCH)
    phone.context.set_offline(True)
    expect(phone.locator("#connection")).to_have_text("Offline")
    table.test(typed=CRITICAL)
    phone.context.set_offline(False)
    expect(phone.locator("#verdict")).to_contain_text("Critical")
    table.test(typed=CRITICAL, audience="private")
    table.test(typed=FUMBLE, audience="blind", seat=table.master)
    table.test(typed=FUMBLE, hero=table.brakka)
    table.test(typed=FUMBLE)
    screens.wake(table)
    expect(phone.locator("#moment")).to_have_text("Fumble!")
    assert phone.evaluate("[moments, tones]") == [[["fumble", "none"]], 0]


def test_sounds_stay_on_once_chosen_and_a_kill_has_its_own(screens, table):
    foe = table.opponent()
    laptop = screens.laptop(table.master, table.url("menu"))
    button(laptop, "Dice sounds on this device: off").click()
    laptop.goto(table.url("table"))
    expect(laptop.locator("#connection")).to_have_text("Live")
    laptop.evaluate(WATCH)
    laptop.get_by_label("Dice or message").click()
    sheets.damage(table.master, foe, 20, "a fall")
    screens.wake(table)
    expect(laptop.locator("#moment")).to_have_text("Down!")
    assert laptop.evaluate("tones") > 0
