"""axe, sideways scrolling and the size of touch targets, on every page that has a row in tests/access."""

import pytest

from tests.access.row import all_rows
from tests.support.accessibility import faults_on, keep_axe
from tests.support.browser import Screens

PAGES = [row for row in all_rows() if row.post is None and row.is_page]


@pytest.fixture(scope="module")
def one_phone(browser, running_server):
    """A new one for each page would start a process, and fetch and compile every script again."""
    screens = Screens(browser, running_server)
    page = screens.phone()
    keep_axe(page)
    yield screens, page
    screens.close()


@pytest.fixture
def visit(one_phone, server):
    """Opens a page on that phone, which then forgets everything but the static files."""
    screens, page = one_phone
    yield lambda who, path: screens.visit(page, who, path)
    page.goto("/healthz")
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    page.context.clear_cookies()
    page.emulate_media(color_scheme="dark")
    faults, screens.faults = screens.faults, []
    assert faults == []


@pytest.mark.parametrize("row", PAGES, ids=str)
def test_on_a_phone(visit, row):
    table = row.table()
    url, _ = row.prepare(table)
    seat = None if "stranger" in row.allowed else table.ana if "owner" in row.allowed else table.master
    assert faults_on(visit(seat, url)) == []


def test_the_overlords_table_with_every_kind_of_card(screens, table):
    for face in (1, 5, 13, 17, 20):
        table.test(difficulty=2, typed=[face])
    table.test(mode="positive", typed=[3, 4], audience="private")
    table.opponent(), table.opponent("Hidden", hidden=True), table.start()
    table.post(table.master, "solar_blades:ask", test="agility")
    table.post(table.ana, "type_line", text="4d6d1+2 loot")
    table.post(table.ana, "damage", table.kaylia, quick=2)
    assert faults_on(screens.laptop(table.master, table.url("table"))) == []
    assert faults_on(screens.phone(table.ana, table.url("enter"))) == []
    phone = screens.phone(table.master, table.url("table"))
    for part in ("Party", "Feed", "Tools"):
        phone.get_by_role("radio", name=part).check()
        assert faults_on(phone) == []
    assert faults_on(screens.phone(table.ana, "/nowhere/")) == []


def test_playing_by_keyboard(screens, table):
    page = screens.laptop(table.ana, table.url("enter"))

    def press_on(name):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent.trim()").startswith(name):
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab never reaches {name}")

    press_on("Damage")
    page.get_by_role("dialog").wait_for()
    press_on("3")
    page.get_by_role("button", name="Vitality 11").wait_for()
    press_on("Roll Physique")
    page.locator("#verdict article").wait_for()
    assert page.evaluate("document.activeElement.value") == "physique"
