"""Taps and pixels: what is at hand on a phone's sheet and on Lightraiders' table."""

import pytest
from playwright.sync_api import expect

from characters.combat.services import fights
from characters.favourites import services as favourites
from characters.games.lightraiders.grid import SuccessGrid
from characters.games.solar_blades.models import Power
from characters.gear import services as holdings
from characters.gear.models import SavedRoll
from tests.support.browser import button
from tests.support.cast import Table
from tests.support.raiders import RaiderTable

IS_CLEAR = """(element) => {
  const box = element.getBoundingClientRect();
  const at = (y) => element.contains(document.elementFromPoint(box.left + box.width / 2, y));
  return at(box.top + 2) && at(box.bottom - 2);
}"""


def is_clear(locator):
    """Wholly on the screen, with nothing over its top or its foot."""
    return locator.evaluate(IS_CLEAR)


def test_a_saved_roll_takes_one_tap_and_a_power_two(screens):
    table = Table()
    holdings.add(table.ana, table.kaylia, SavedRoll, {"name": "Grenade", "notation": "3d6"})
    holdings.add(table.ana, table.kaylia, Power, {"name": "Star Bolt"})
    table.opponent()
    phone = screens.phone(table.ana, table.url("sheet", table.kaylia))
    pins, dialog = phone.get_by_role("group", name="Favourites"), phone.get_by_role("dialog")
    button(phone, "Star Bolt A power").tap()
    button(dialog, "Pin to the sheet").tap()
    expect(button(pins, "Star Bolt")).to_be_visible()
    button(phone, "Pin favourites").tap()
    for name in "Grenade", "Unarmed", "Luck Roll":
        dialog.get_by_label(name).check()
    button(dialog, "Save").tap()
    expect(button(pins, "Unarmed")).to_contain_text("at Death Bot")
    phone.evaluate("scrollTo(0, 0)")
    assert is_clear(pins)

    button(pins, "Grenade").tap()
    expect(phone.locator("#verdict")).to_contain_text("3d6")
    button(pins, "Star Bolt").tap()
    dialog.locator("[type=submit]").tap()
    expect(phone.locator("#verdict")).to_contain_text("Star Bolt")


@pytest.mark.parametrize(("make", "roll"), [(Table, "Roll Physique"), (RaiderTable, "Roll Water Movement")])
def test_prompts_cover_neither_the_verdict_nor_the_controls(screens, make, roll):
    table = make()
    character = table.ana.figures.get()
    table.play()
    table.start()
    fights.set_order(table.master, [character, table.opponent()])
    favourites.pin(table.ana, character, dict.fromkeys(["rating-CO", "rating-SLING", "defend", "luck"], True))
    terms = {"code": "CO", "test": "agility", "difficulty": 2}
    asked = table.post(table.master, f"{table.campaign.game_slug}:ask", **terms)
    assert asked.status_code == 200, asked.text
    phone = screens.phone(table.ana, table.url("sheet", character) + "#abilities")
    phone.evaluate("scrollTo(0, 0)")
    button(phone, roll).tap()
    verdict = phone.locator("#verdict .card")
    expect(verdict).to_be_visible()
    for part in verdict, phone.locator("#difficulty"), phone.locator("#your-turn"), button(phone, "Answer"):
        assert is_clear(part), part

    button(phone, "Close “Last time”").tap()
    expect(phone.locator("#last-time")).to_have_count(0)
    for page in table.url("sheet", character), table.url("table"):
        phone.goto(page)
        assert phone.locator("#last-time").count() == 0
    assert 'id="last-time"' in table.read(table.ben, "table")


def test_courage_is_asked_for_in_one_tap_beside_five_cards(screens):
    table = RaiderTable()
    for name in "Wren", "Edda", "Joss":
        table.raider(table.join(name), name)
    table.play()
    table.start()
    fights.set_order(table.master, [table.tamsin, table.opponent()])
    laptop = screens.laptop(table.master, table.url("table"))
    laptop.locator("#ask").scroll_into_view_if_needed()
    assert laptop.locator("#ask").bounding_box()["height"] <= 170
    assert is_clear(laptop.locator(".member").nth(4))
    laptop.get_by_label("Ability", exact=True).select_option(label="Hope")
    button(laptop, "Ask for Courage").click()
    expect(laptop.get_by_role("log").get_by_role("article").first).to_contain_text("Courage")


def test_the_grid_is_typed_with_the_keyboard_alone(screens):
    table = RaiderTable(house_grid=False)
    phone = screens.phone(table.master, table.url("lightraiders:type_grid"))
    phone.get_by_label("At or under the number").check()
    phone.get_by_label("Rating 1, DL 9").focus()
    for number, key in ("10", "Enter"), ("5", "Enter"), ("60", "ArrowDown"), ("70", "Tab"):
        phone.keyboard.type(number)
        phone.keyboard.press(key)
    phone.reload()
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    button(phone, "Save the grid").tap()
    expect(phone.get_by_role("table")).to_be_visible()
    assert SuccessGrid(table.campaign, with_secrets=True).rows == {1: {9: 10, 10: 5}, 2: {1: 60}, 3: {1: 70}}


def test_only_lightraiders_asks_for_its_grid(screens, table):
    laptop = screens.laptop(table.master, "/")
    laptop.get_by_role("link", name="New campaign").click()
    laptop.get_by_label("Campaign name").fill("Dusk")
    expect(laptop.get_by_label("The book's numbers")).to_be_hidden()
    laptop.get_by_label("Lightraiders").check()
    laptop.get_by_label("The book's numbers").check()
    button(laptop, "Create campaign").click()
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Type the Success Grid")
