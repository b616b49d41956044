import pytest
from playwright.sync_api import expect

from tests.encounters.support import encounter_of, in_library
from tests.support.accessibility import faults_on
from tests.support.browser import button


def test_an_encounter_starts_in_two_taps_and_its_fight_comes_forward(screens, table):
    encounter = encounter_of(table, (in_library(table, "Dock Thug"), 2, False))
    table.start(encounter.adventure)
    phone = screens.phone(table.master, table.url("table"))
    phone.get_by_role("radio", name="Prep").tap()
    start = button(phone, "Start Dock ambush")
    expect(start).to_be_in_viewport(ratio=0.99)
    assert faults_on(phone) == []
    start.tap()
    expect(button(phone, "Next turn")).to_be_in_viewport(ratio=0.99)
    expect(phone.get_by_role("radio", name="Tools")).to_be_checked()


@pytest.mark.parametrize("who", ["master", "ana"])
def test_the_tabs_that_a_phone_has_no_room_for_are_under_more(screens, table, who):
    phone = screens.phone(getattr(table, who), table.url("menu"))

    def addresses(selector):
        return {link.get_attribute("href") for link in phone.locator(selector).all()}

    assert len(addresses(".tabs a:visible")) == 5
    assert set() < addresses(".tabs a") - addresses(".tabs a:visible") <= addresses(".menu a")


def test_damage_and_heal_share_a_line_beside_a_long_name(screens, table):
    table.hero(table.ben, name="Isolde Marrowgate of the Ash Moons", vitality=9)
    for screen in (screens.laptop, screens.phone):
        page = screen(table.master, table.url("table"))
        page.locator('[name="fold"][value="party"]').evaluate("radio => radio.click()")
        damage, heal = (button(page, f"{verb} Isolde").bounding_box() for verb in ("Damage", "Heal"))
        assert damage["y"] == heal["y"]
