from playwright.sync_api import expect

from characters.combat.services import opponents
from characters.games.lightraiders.services import enchantments
from characters.gear import services as holdings
from characters.gear.models import Condition
from tests.support.browser import button
from tests.support.raiders import RaiderTable, enchanted


def test_the_odds_follow_a_recital_and_both_sides_conditions(screens, server):
    table = RaiderTable()
    orc = table.opponent("Orc", rank=4)
    opponents.share_numbers(table.master, orc, True)
    holdings.add(table.master, orc, Condition, {"name": "Raging", "effect": "add", "amount": 1})
    weak = {"name": "Weak", "effect": "add", "amount": -2, "tests": "all weapons"}
    holdings.add(table.master, table.tamsin, Condition, weak)
    enchantments.ask(table.master, enchanted(table))
    phone = screens.phone(table.ana, table.url("sheet", table.tamsin))
    courage, verdict = button(phone, "Roll Courage"), phone.locator("#verdict")
    expect(courage).to_contain_text("70%")
    phone.locator(".prompt").get_by_role("button", name="Recite").tap()
    expect(courage).to_contain_text("90%")
    courage.tap()
    expect(verdict).to_contain_text("DL 3 · 90%")
    button(phone, "Dismiss").tap()

    phone.get_by_role("link", name="Battle").tap()
    sling = button(phone, "Attack with Sling")
    expect(sling).to_contain_text("55%")
    expect(button(phone, "Defend")).to_contain_text("74%")
    phone.locator("#effects-battle").get_by_label("Weak").check()
    expect(sling).to_contain_text("74%")
    sling.tap()
    expect(verdict).to_contain_text("74%")
    expect(verdict).to_contain_text("Weak: left out")
