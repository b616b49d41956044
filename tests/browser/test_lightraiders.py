import re

from playwright.sync_api import expect

from characters.ledger.audit import audit
from tests.support.browser import articles, button
from tests.support.cast import now
from tests.support.raiders import PASS, RaiderTable


def open_both(screens, table):
    return screens.laptop(table.master, table.url("table")), screens.phone(table.ana, table.url("sheet", table.tamsin))


def test_water_movement_goes_from_1_of_6_to_2_of_6(screens, server):
    table = RaiderTable(house_grid=False)
    table.start()
    master, phone = open_both(screens, table)
    swim, dialog = button(phone, "Roll Water Movement"), master.get_by_role("dialog")
    expect(swim).to_contain_text(re.compile(r"0/20 XP\s+1 of 6"))

    server.script(30, PASS)
    swim.click()
    expect(phone.locator("#verdict")).to_contain_text("Waiting")
    button(master, "Type the book's number").click()
    dialog.get_by_label("The book's number").fill("45")
    dialog.get_by_label("At or under the number").check()
    button(dialog, "Save").click()
    expect(phone.locator("#verdict")).to_contain_text("+1 XP Water Movement")
    expect(swim).to_contain_text(re.compile(r"1/20 XP\s+1 of 6\s+45%"))
    button(phone, "Dismiss").click()

    button(master, "Award XP").click()
    dialog.get_by_label("Tamsin").check()
    dialog.get_by_label("Ability or weapon").select_option(label="Water Movement")
    dialog.get_by_label("XP", exact=True).fill("12")
    button(dialog, "Award").click()
    expect(swim).to_contain_text("13/20 XP")

    button(phone, "Formula and XP of Water Movement").click()
    button(phone, "Claim XP").click()
    phone.get_by_role("dialog").get_by_label("XP", exact=True).fill("6")
    button(phone, "Claim", exact=True).click()
    button(master, "Approve 6 XP for Water Movement").click()
    expect(swim).to_contain_text(re.compile(r"19/20 XP\s+1 of 6"))

    swim.click()
    expect(phone.locator("#verdict")).to_contain_text("A new step: 2 of 6")
    expect(swim).to_contain_text(re.compile(r"0/20 XP\s+2 of 6"))
    expect(articles(master).first).to_contain_text("Water Movement rises to 2 of 6")
    assert audit(table.campaign) == []


def test_tapping_the_rating_that_was_asked_for_answers(screens, server):
    table = RaiderTable()
    table.post(table.master, "lightraiders:ask", code="WM", difficulty=3)
    phone = screens.phone(table.ana, table.url("sheet", table.tamsin))
    swim = button(phone, "Roll Water Movement")
    expect(swim).to_contain_text("30%")
    swim.tap()
    expect(phone.locator("#verdict")).to_contain_text("DL 3")
    expect(button(phone, "Answer")).to_have_count(0)


def test_a_fight(screens, server):
    table = RaiderTable()
    table.start()
    orc = table.opponent("Orc", rank=4, vitality=7, damage="1d5", hidden=True)
    master, phone = open_both(screens, table)
    verdict, dialog = phone.locator("#verdict"), master.get_by_role("dialog")

    button(phone, "Pack").click()
    phone.get_by_role("dialog").get_by_label("Spear").check()
    button(phone, "Carry these").click()
    expect(button(phone, "Pack")).to_be_hidden()

    master.get_by_label("Ability", exact=True).select_option(label="Vision")
    button(master, "Ask for this check").click()
    server.script(10)
    button(phone, "Answer").click()
    expect(verdict).to_contain_text("Success")
    button(phone, "Dismiss").click()

    button(master, "Start a fight").click()
    dialog.get_by_label("Reveal").check()
    button(dialog, "Start the fight").click()
    expect(phone.locator("#your-turn")).to_be_visible()
    server.script(9, 2, 5)
    phone.get_by_role("link", name="Armor").click()
    phone.locator("#your-turn").get_by_role("link", name="Attack").click()
    button(phone, "Attack with Spear").click()
    expect(verdict).to_contain_text("9 + Spear 1 = 10 against 2 + Battle Ability 4 = 6")
    expect(verdict).to_contain_text("+1 XP Spear")
    button(master, "Set its damage").click()
    dialog.get_by_label("Damage dice").fill("1d8")
    button(dialog, "Save").click()
    button(verdict, "Roll damage 1d8").click()
    button(verdict, "Apply to Orc").click()
    expect(master.locator(f"#foe-{orc.key}")).to_contain_text("2/7")
    button(phone, "End turn").click()

    server.script(1, 8, 4)
    button(master, re.compile("^Orc")).click()
    button(master, re.compile("Saw.*by Orc")).click()
    button(master.get_by_role("log"), "Roll damage 1d5").click()
    button(master.get_by_role("log"), "Apply to Tamsin").click()
    expect(phone.locator(".vitality")).to_contain_text("25/29")
    assert (now(orc).vitality, audit(table.campaign)) == (2, [])


def test_the_battle_part_opens_in_view_with_odds_and_keeps_its_enemy(screens, server):
    table = RaiderTable()
    table.opponent("Orc", rank=4)
    phone = screens.phone(table.ana, table.url("sheet", table.tamsin))
    sling, rank = button(phone, "Attack with Sling"), phone.get_by_role("spinbutton", name="Battle Ability")

    button(phone, "Roll Water Movement").scroll_into_view_if_needed()
    phone.get_by_role("link", name="Battle").click()
    expect(sling).to_be_in_viewport()
    expect(sling).not_to_contain_text("%")
    button(phone, "Defend").click()
    expect(sling).to_contain_text("81%")

    phone.get_by_label("Another").check()
    rank.fill("5")
    expect(button(phone, "Defend")).to_contain_text("74%")
    server.script(4, 5)
    sling.click()
    expect(phone.locator("#verdict")).to_contain_text("5 + Battle Ability 5 = 10")
    expect(rank).to_have_value("5")
    expect(sling).to_contain_text("74%")


def test_an_abilitys_own_page_follows_a_reversal(screens, server):
    table = RaiderTable()
    table.award(25)
    page = screens.laptop(table.master, table.url("rating", table.tamsin, "WM"))
    button(page, "Reverse").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Water Movement: 1 of 6")
    button(page, "Restore").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Water Movement: 2 of 6")
