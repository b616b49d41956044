from playwright.sync_api import expect

from tests.support.browser import button
from tests.support.cast import Table


def test_a_player_adds_a_companion_and_attacks_with_it_in_one_tap(screens):
    table = Table()
    table.opponent(rank=1)
    table.opponent("Warlord", rank=5)
    phone = screens.phone(table.ana, table.url("gear", table.kaylia))
    button(phone, "Add a companion").tap()
    typed = {"Name": "Rivet", "HD": "2", "Vitality": "9", "Attack (optional)": "Zap", "Its damage dice": "1d6"}
    for label, value in typed.items():
        phone.get_by_role("dialog").get_by_label(label, exact=True).fill(value)
    button(phone.get_by_role("dialog"), "Add", exact=True).tap()
    expect(phone.get_by_role("link", name="Rivet", exact=True)).to_be_visible()

    screens.visit(phone, None, table.url("sheet", table.kaylia))
    card = phone.get_by_role("region", name="Rivet")
    zap = button(card, "Rivet attacks with Zap")
    expect(zap).to_contain_text("60%")
    card.get_by_text("Warlord").tap()
    expect(zap).to_contain_text("45%")
    zap.tap()
    expect(phone.locator("#verdict")).to_contain_text("Zap at Warlord")
