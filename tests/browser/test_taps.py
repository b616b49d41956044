"""Each act counts once, and no act is dropped."""

import re

import pytest
from playwright.sync_api import expect

from campaign.feed.models import Entry
from rolls.models import Roll
from tests.support.browser import articles, button
from tests.support.cast import now

PHYSIQUE = re.compile("^Roll Physique")


@pytest.fixture
def phone(screens, table):
    return screens.phone(table.ana, table.url("enter"))


def stop_the_clock(page):
    """However slow the machine, everything that follows happens within a double tap's time."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def say(page, text):
    page.get_by_label("Dice or message").fill(text)
    page.keyboard.press("Enter")


def said():
    return list(Entry.objects.filter(kind="message").order_by("id").values_list("text", "audience"))


def test_another_message_straight_after_the_last_is_sent(phone):
    stop_the_clock(phone)
    for text in "one", "two":
        say(phone, text)
        expect(phone.get_by_label("Dice or message")).to_have_value("")
        phone.keyboard.press("Enter")
    assert said() == [("one", "everyone"), ("two", "everyone")]
    expect(phone.locator(".text-box [data-error]")).to_be_empty()


def test_messages_sent_before_the_first_is_answered_arrive_as_they_were_sent(phone):
    held = []
    phone.route(phone.locator(".text-box").get_attribute("hx-post"), lambda route: held.append(route), times=1)
    audience = phone.locator(".text-box").get_by_label("Who sees it")
    for text, who in ("one", "everyone"), ("two", "private"), ("three", "everyone"):
        audience.select_option(who)
        say(phone, text)
        phone.keyboard.press("Enter")
    phone.get_by_label("Dice or message").fill("half a fo")
    held[0].continue_()
    expect(articles(phone).first).to_contain_text("three")
    expect(button(phone, "Send")).to_be_enabled()
    assert said() == [("one", "everyone"), ("two", "private"), ("three", "everyone")]
    expect(phone.get_by_label("Dice or message")).to_have_value("half a fo")


def test_the_same_button_at_another_difficulty_is_another_roll(phone):
    stop_the_clock(phone)
    for rolls in 1, 2:
        for _ in range(rolls):
            button(phone, "Raise Difficulty").tap()
        button(phone, PHYSIQUE).press("Enter")
        expect(phone.locator("#verdict")).to_contain_text(f"Difficulty {rolls}")
        expect(phone.locator("[name=difficulty]")).to_have_value("0")
        button(phone, PHYSIQUE).press("Enter")
    assert list(Roll.objects.order_by("pk").values_list("difficulty", flat=True)) == [1, 2]


def lose_a_reply(page, server, address):
    def lose(route):
        headers = route.request.all_headers() | {"host": server.url.removeprefix("http://")}
        assert route.fetch(url=route.request.url.replace(server.url, server.loopback), headers=headers).ok
        route.abort()

    page.route(address, lose, times=1)


def roll_unanswered(phone, server):
    lose_a_reply(phone, server, "**/test/")
    button(phone, PHYSIQUE).tap()
    expect(phone.get_by_text("it will count only once")).to_be_visible()


def roll(phone):
    with phone.expect_response("**/test/") as answer:
        button(phone, PHYSIQUE).tap()
    return Roll.objects.get(entry__key=answer.value.headers["x-card"])


def hours_pass(page):
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 3 * 3600)


@pytest.mark.parametrize("meanwhile", ["hours", "reload", "reload and set it again", "new tab"])
def test_tapping_again_counts_once(phone, server, table, meanwhile):
    button(phone, "Raise Difficulty").tap()
    roll_unanswered(phone, server)
    if meanwhile == "hours":
        hours_pass(phone)
    elif meanwhile == "new tab":
        phone = phone.context.new_page()
        phone.goto(table.url("enter"))
    else:
        phone.reload()
    if meanwhile == "reload and set it again":
        button(phone, "Raise Difficulty").tap()
    first = roll(phone)
    assert (first, first.difficulty) == (Roll.objects.get(), 1)
    expect(phone.get_by_text("It has counted once")).to_be_visible()
    assert roll(phone) != first


def test_a_changed_roll_is_not_a_retry(phone, server):
    roll_unanswered(phone, server)
    button(phone, "Raise Difficulty").tap()
    assert roll(phone).difficulty == 1


def test_a_retry_is_never_more_open_than_the_band(phone):
    phone.route("**/test/", lambda route: route.abort(), times=1)
    button(phone, PHYSIQUE).tap()
    expect(phone.get_by_text("it will count only once")).to_be_visible()
    phone.evaluate("localStorage.setItem(`audience-${document.body.dataset.seat}`, 'private')")
    phone.reload()
    assert roll(phone).entry.audience == "private"


def test_playing_on_gives_up_an_old_tap(phone, server):
    roll_unanswered(phone, server)
    hours_pass(phone)
    say(phone, "Never mind")
    expect(phone.get_by_label("Dice or message")).to_have_value("")
    roll(phone)
    assert Roll.objects.count() == 2


def test_a_dialog_sent_again_after_a_reload_counts_once(phone, server, table):
    dialog = phone.get_by_role("dialog")
    button(phone, "Damage", exact=True).tap()
    dialog.get_by_label("Or type it").fill("5")
    lose_a_reply(phone, server, table.url("damage", table.kaylia))
    button(dialog, "Damage").tap()
    expect(dialog).to_contain_text("it will count only once")
    phone.reload()
    button(phone, "Damage", exact=True).tap()
    button(dialog, "Damage").tap()
    expect(dialog).to_be_hidden()
    assert now(table.kaylia).vitality == 9


def test_the_text_box_names_the_sheet_that_it_is_on(phone, table):
    with phone.expect_request(lambda request: request.method == "POST") as sent:
        say(phone, "2d6")
    assert sent.value.post_data_json == {"text": "2d6", "figure": table.kaylia.key, "audience": "everyone"}
    phone.get_by_role("link", name="Feed").tap()
    expect(phone.locator(".text-box [name=figure]")).to_have_count(0)
