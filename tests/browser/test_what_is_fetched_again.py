"""An open page fetches itself again only if an entry changes more than it can put in place."""

import re

import pytest
from playwright.sync_api import expect

from campaign.chat import services as messages
from campaign.feed.undo import undo
from characters.sheets import services as sheets
from rolls.services import corrections
from tests.browser.test_live_pages import set_hidden
from tests.browser.test_taps import stop_the_clock
from tests.support.browser import articles, button


@pytest.fixture
def phone(screens, table):
    return screens.phone(table.ana, table.url("sheet", table.kaylia))


def refetches(page):
    """A list that grows by each request of the page for itself."""
    found = []
    page.on("request", lambda request: request.url == page.url and found.append(request))
    return found


def catch_up(screens, table, *pages):
    """Once a page shows a later entry, it has acted on all the earlier ones."""
    key = messages.say(table.master, "And then?").key
    screens.wake(table)
    for page in pages:
        expect(page.locator(f'[data-entry="{key}"], [data-of="{key}"]').first).to_be_attached()


def expect_vitality(within, number):
    expect(within.get_by_text(re.compile(rf"Vitality\s+{number}/"))).to_be_visible()
    expect(within.locator("meter").first).to_have_js_property("value", number)


def hold_next(page, url):
    """The server answers at once, but the page gets the answer only from the function that this returns."""
    page.evaluate("window.held = false")
    answers = []

    def fetch(route):
        address = re.sub(r"//[^:/]+", "//127.0.0.1", route.request.url, count=1)
        answers.append((route, route.fetch(url=address, headers=route.request.all_headers())))
        page.evaluate("window.held = true")

    page.route(url, fetch, times=1)
    return lambda: answers[0][0].fulfill(response=answers[0][1])


def test_damage_reaches_every_screen_and_none_fetches_anything(screens, table, phone):
    master = screens.laptop(table.master, table.url("table"))
    bystander = screens.phone(table.ben, table.url("sheet", table.brakka))
    button(master, "Damage Kaylia").click()
    stop_the_clock(master)
    fetched = [refetches(page) for page in (master, phone, bystander)]
    button(master, "3", exact=True).click()
    expect_vitality(phone, 11)
    expect_vitality(master.get_by_role("region", name="Kaylia"), 11)
    expect(master.get_by_role("dialog")).to_be_hidden()
    master.clock.run_for(5000)
    catch_up(screens, table, master, phone, bystander)
    assert fetched == [[], [], []]
    expect_vitality(bystander, 17)


def test_another_change_is_fetched_only_by_pages_that_show_that_figure(screens, table, phone):
    master = screens.laptop(table.master, table.url("table"))
    bystander = screens.phone(table.ben, table.url("sheet", table.brakka))
    fetched = [refetches(page) for page in (master, phone, bystander)]
    sheets.edit_sheet(table.master, table.kaylia, {"luck": 7}, "")
    screens.wake(table)
    expect(button(phone, "Luck 7")).to_be_visible()
    catch_up(screens, table, master, phone, bystander)
    assert list(map(len, fetched)) == [1, 1, 0]


def test_targets_follow_an_opponent_that_falls_and_rises(screens, table):
    bot = table.opponent(rank=3)
    phone = screens.phone(table.ana, table.url("sheet", table.kaylia))
    expect(phone.locator("#targets")).to_contain_text("+2")
    fall = sheets.damage(table.master, bot, 99)
    screens.wake(table)
    expect(phone.locator("#targets")).to_have_count(0)
    undo(table.master, fall)
    screens.wake(table)
    expect(phone.locator("#targets")).to_contain_text("Death Bot")


def test_a_fall_to_nothing_shows_on_the_sheet(screens, table, phone):
    sheets.damage(table.master, table.kaylia, 99)
    screens.wake(table)
    expect_vitality(phone.locator(".vitality.down"), 0)


def test_progress_gains_the_card(screens, table):
    phone = screens.phone(table.ana, table.url("progress", table.kaylia))
    damage = sheets.damage(table.master, table.kaylia, 3)
    screens.wake(table)
    expect(phone.locator("#progress article").first).to_have_attribute("data-entry", damage.key)


def test_a_page_that_was_on_its_way_does_not_bring_back_the_old_number(screens, table, phone):
    fetched, release = refetches(phone), hold_next(phone, phone.url)
    sheets.edit_sheet(table.master, table.kaylia, {"luck": 7}, "")
    screens.wake(table)
    phone.wait_for_function("() => window.held")
    sheets.damage(table.master, table.kaylia, 3)
    screens.wake(table)
    expect_vitality(phone, 11)
    release()
    expect(button(phone, "Luck 7")).to_be_visible()
    expect_vitality(phone, 11)
    assert len(fetched) == 1


@pytest.mark.parametrize("is_noticed", [False, True])
def test_an_act_shows_though_the_stream_is_dead(screens, table, is_noticed):
    phone = screens.phone(table.ana)
    phone.add_init_script(
        "window.EventSource = class extends EventSource { constructor(url) { super(url); window.stream = this; } }"
    )
    phone.goto(table.url("sheet", table.kaylia))
    expect(phone.locator("#connection")).to_have_text("Live")
    if is_noticed:
        set_hidden(phone, True)
    else:
        phone.evaluate("stream.close()")
    button(phone, "Damage").tap()
    button(phone, "3", exact=True).tap()
    expect_vitality(phone, 11)


def test_a_sheet_fetches_its_feed_when_it_comes_into_view(screens, table):
    earlier = table.test(hero=table.brakka)
    phone = screens.phone(table.ana, table.url("sheet", table.kaylia), viewport={"width": 360, "height": 480})
    later = table.test(hero=table.brakka)
    expect(articles(phone)).to_have_count(1)
    phone.locator("#feed").scroll_into_view_if_needed()
    expect(articles(phone).nth(1)).to_have_attribute("data-entry", earlier.key)
    expect(articles(phone).first).to_have_attribute("data-entry", later.key)


def test_a_feed_that_was_on_its_way_shows_a_correction(screens, table):
    roll = table.test(hero=table.brakka)
    phone = screens.phone(table.ana, table.url("sheet", table.kaylia), viewport={"width": 360, "height": 480})
    release = hold_next(phone, re.compile(roll.key))
    phone.locator("#feed").scroll_into_view_if_needed()
    phone.wait_for_function("() => window.held")
    corrections.set_void(table.master, roll, True)
    catch_up(screens, table, phone)
    release()
    expect(phone.locator(f'#feed > [data-entry="{roll.key}"]')).to_contain_text("Void")


def test_a_sheet_too_far_behind_starts_afresh(table, phone):
    set_hidden(phone, True)
    sheets.damage(table.master, table.kaylia, 3)
    roll = table.test()
    for number in range(501):
        messages.say(table.master, f"Line {number}.")
    set_hidden(phone, False)
    expect_vitality(phone, 11)
    expect(phone.locator("#verdict article")).to_have_attribute("data-entry", roll.key)
    phone.locator("#feed").scroll_into_view_if_needed()
    expect(articles(phone).first).to_contain_text("Line 500.")
