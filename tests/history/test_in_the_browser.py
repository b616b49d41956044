import re

from playwright.sync_api import expect

from characters.gear import services as holdings
from characters.gear.models import Item
from starledger.recap import services
from tests.history.support import copies, end
from tests.support.accessibility import faults_on
from tests.support.browser import articles, button
from tests.support.cast import Table
from tests.support.raiders import RaiderTable


def test_filtering_paging_and_downloading_on_a_phone(screens):
    table = Table()
    table.test("agility", typed=[20])
    copies(table.test(typed=[5]), 69)
    phone = screens.phone(table.ana, table.url("sheet", table.kaylia))
    phone.get_by_role("link", name="More", exact=True).click()
    phone.get_by_role("link", name="History").click()
    expect(phone.locator(".totals")).to_contain_text("71 rolls")

    phone.get_by_text("Filters", exact=True).click()
    phone.get_by_label("What was tested").select_option("Physique")
    button(phone, "Apply filters").click()
    expect(phone).to_have_url(re.compile(r"\?tested=Physique$"))
    expect(phone.locator(".totals")).to_contain_text("70 rolls")
    phone.get_by_role("article").last.scroll_into_view_if_needed()
    phone.mouse.wheel(0, 500)
    expect(phone.get_by_role("article")).to_have_count(70)

    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download CSV").click()
    assert download.value.suggested_filename == "void-run-rolls.csv"
    assert len(download.value.path().read_text("utf-8").splitlines()) == 71


def test_a_star_and_a_summary_reach_the_next_sessions_opening(screens):
    table = Table()
    session = table.start()
    table.test(typed=[13], label="the vault door")
    end(table, table.kaylia)
    phone = screens.phone(table.ana, table.url("session", session))
    laptop = screens.laptop(table.master, table.url("session", session))

    button(phone.locator(".starrable", has_text="vault door"), "Star this moment").click()
    expect(laptop.locator("#recap").get_by_role("article")).to_contain_text("vault door")
    button(laptop, "Add a summary").click()
    laptop.get_by_role("textbox", name="Summary").fill("The vault is open.")
    button(laptop, "Save").click()
    expect(phone.get_by_text("The vault is open.")).to_be_visible()

    button(phone, "Copy as Markdown").click()
    button(phone, "Copy", exact=True).click()
    expect(button(phone, "Copied")).to_be_visible()

    phone = screens.phone(table.ana, table.url("sheet", table.kaylia))
    laptop = screens.laptop(table.master, table.url("table"))
    button(laptop, "Start session").click()
    expect(articles(laptop).first).to_contain_text("Started a game session")
    expect(laptop.get_by_text("The vault is open.")).to_be_visible()
    button(phone, "Recap").click()
    expect(phone.get_by_role("dialog")).to_contain_text("Kaylia, Physique: the vault door: 13, Critical")


def test_a_running_sessions_page_keeps_up_with_the_table(screens):
    table = Table()
    session = table.start()
    phone = screens.phone(table.ana, table.url("session", session))
    laptop = screens.laptop(table.master, table.url("table"))
    for count, line in enumerate(["2d6 the vault door", "d20 the alarm"], 2):
        laptop.locator(".text-box").get_by_role("textbox").fill(line)
        laptop.keyboard.press("Enter")
        expect(phone.locator(".starrable")).to_have_count(count)
        expect(phone.locator(".big-figures")).to_contain_text(f"{count - 1} roll")

    moment = phone.locator(".starrable", has_text="vault door")
    moment.get_by_role("link", name="details").click()
    button(phone.get_by_role("dialog"), "Star this moment").click()
    expect(moment.locator(".star")).to_have_attribute("aria-pressed", "true")
    phone.keyboard.press("Escape")
    button(moment, "Star this moment").click()
    expect(moment.locator(".star")).to_have_attribute("aria-pressed", "false")
    expect(phone.locator(".starrable")).to_have_count(3)


def pages_printed(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def assert_one_page(screens, table, sheet):
    laptop = screens.laptop(table.ana, table.url("printed_sheet", sheet))
    expect(laptop.get_by_role("heading", name=sheet.name)).to_be_visible()
    assert [pages_printed(laptop, paper) for paper in ("A4", "Letter")] == [1, 1]


def test_a_well_laden_hero_prints_on_one_page(screens):
    table = Table()
    for count in (24, 36):
        for number in range(count):
            table.give(table.kaylia, f"Salvaged part {number}", "Pistol" if number < 3 else "Gear")
        assert_one_page(screens, table, table.kaylia)


def test_a_well_laden_lightraider_prints_on_one_page(screens):
    table = RaiderTable()
    for number in range(30):
        holdings.add(table.ana, table.tamsin, Item, {"name": f"Provision {number}", "quantity": 1})
    assert_one_page(screens, table, table.tamsin)


def test_what_starts_folded_away_is_accessible_too(screens):
    table = RaiderTable()
    session = table.start()
    for who in (table.tamsin, table.corwin):
        services.set_star(table.ana, table.check(who=who), True)
    table.award(25)
    end(table, table.tamsin, table.corwin)
    table.start()

    phone = screens.phone(table.ana, f"{table.url('statistics')}?session={session.key}")
    for summary in phone.locator("summary").all():
        summary.click()
    expect(button(phone, "Apply filters")).to_be_visible()
    assert faults_on(phone) == []
    for address in (table.url("table"), table.url("session", session)):
        assert faults_on(screens.phone(table.ana, address)) == []
