import re

import pytest
from playwright.sync_api import expect

from campaign.chat import services as messages
from campaign.notes import services as notes
from campaign.notes.models import Note
from characters.games.solar_blades.services import attribute_tests
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.sheets import services as sheets
from rolls.models import Roll
from tests.support.browser import articles, button
from tests.support.remote import Remote

PHYSIQUE = re.compile("^Roll Physique")


@pytest.fixture
def phone(screens, table):
    return screens.phone(table.ana, table.url("enter"))


@pytest.fixture
def overlord(server, table):
    with Remote(server, table.master) as remote:
        yield remote


def set_hidden(page, hidden):
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_a_double_tap_rolls_once_and_a_second_tap_rolls_again(phone):
    rolls = phone.locator("#feed > [data-kind=roll]")
    button(phone, PHYSIQUE).dblclick()
    expect(rolls).to_have_count(1)
    button(phone, PHYSIQUE).tap()
    expect(rolls).to_have_count(2)
    assert Roll.objects.count() == 2


@pytest.mark.parametrize("asked", [False, True])
def test_tapping_again_after_a_lost_reply_gets_the_same_dice(phone, server, table, overlord, asked):
    def lose_the_reply(route):
        headers = route.request.all_headers() | {"host": server.url.removeprefix("http://")}
        assert route.fetch(url=route.request.url.replace(server.url, server.loopback), headers=headers).ok
        route.abort()

    if asked:
        overlord.act(table.url("solar_blades:ask"), test="physique")
        expect(button(phone, "Answer")).to_be_visible()
    target = table.opponent()
    phone.reload()
    phone.route("**/test/", lose_the_reply, times=1)
    button(phone, PHYSIQUE).tap()
    expect(phone.get_by_text("The server did not answer")).to_be_visible()
    overlord.act(table.url("damage", target), amount=99)
    expect(phone.locator("#targets")).to_have_count(0)
    expect(button(phone, "Answer")).to_have_count(0)
    with phone.expect_response("**/test/") as retry:
        button(phone, PHYSIQUE).tap()
    assert retry.value.headers["x-card"] == Roll.objects.get().entry.key


def test_a_live_update_keeps_text_caret_and_settings(phone, table, overlord):
    button(phone, "Raise Difficulty").tap()
    button(phone, "More options").tap()
    real_die = phone.get_by_label("Real die: the face")
    real_die.press_sequentially("12")
    real_die.press("ArrowLeft")
    overlord.act(table.url("add_holding", table.kaylia, "item"), name="Ore", sort="Gear", quantity=20)
    overlord.act(table.url("solar_blades:ask"), test="agility")
    overlord.act(table.url("damage", table.kaylia), quick=3)
    expect(button(phone, "Vitality 11")).to_be_visible()
    expect(real_die).to_be_focused()
    assert real_die.evaluate("box => [box.value, box.selectionStart]") == ["12", 1]
    expect(button(phone, PHYSIQUE)).to_contain_text("60%")


def test_a_half_written_note_survives_play_and_a_request_reaches_its_writer(screens, table, overlord):
    note = Note()
    notes.create(table.ana, note, "Clues", "")
    phone = screens.phone(table.ana, table.url("edit_note", note))
    text = phone.get_by_role("textbox", name="Text")
    text.press_sequentially("Half a thou")
    overlord.act(table.url("solar_blades:ask"), test="agility")
    expect(button(phone, "Answer")).to_be_visible()
    expect(text).to_be_focused()
    expect(text).to_have_value("Half a thou")


def test_a_sleeping_phone_catches_up_across_a_restart(phone, server, table):
    phone.get_by_label("Dice or message").fill("a draft")
    phone.locator("#feed").scroll_into_view_if_needed()
    expect(articles(phone).first).to_be_attached()
    before = articles(phone).count()
    set_hidden(phone, True)
    expect(phone.locator("#connection")).to_have_text("Paused")
    made = [table.test(hero=table.brakka).key for _ in range(10)]
    made.append(attribute_tests.ask(table.master, [table.kaylia], "agility", Circumstances(), "everyone").key)
    made.append(sheets.damage(table.master, table.kaylia, 3).key)
    server.stop()
    set_hidden(phone, False)
    expect(phone.locator("#connection")).to_have_text("Reconnecting")
    server.start()
    expect(articles(phone)).to_have_count(before + 12)
    assert articles(phone).evaluate_all("cards => cards.map(card => card.dataset.entry)")[:12] == made[::-1]
    expect(button(phone, "Answer")).to_be_visible()
    expect(button(phone, "Vitality 11")).to_be_visible()
    expect(phone.get_by_label("Dice or message")).to_have_value("a draft")


def test_a_phone_too_far_behind_starts_afresh_and_scrolls_back(screens, table):
    phone = screens.phone(table.ana, table.url("table"))
    set_hidden(phone, True)
    for number in range(510):
        messages.say(table.master, f"Line {number}.")
    set_hidden(phone, False)
    expect(articles(phone).first).to_contain_text("Line 509.")
    articles(phone).last.scroll_into_view_if_needed()
    expect(articles(phone).nth(45)).to_contain_text("Line 464.")


def test_phones_with_wrong_clocks_show_one_order(screens, table):
    phones = [screens.phone(seat, table.url("table")) for seat in (table.ana, table.ben)]
    for phone, minutes in zip(phones, (5, -5), strict=True):
        phone.clock.set_system_time(phone.evaluate("Date.now()") / 1000 + minutes * 60)
    for number in range(4):
        phones[number % 2].get_by_label("Dice or message").fill(f"Line {number}")
        button(phones[number % 2], "Send").tap()
        for phone in phones:
            expect(articles(phone).first).to_contain_text(f"Line {number}")


def test_a_refusal_appears_beside_the_box_and_keeps_the_text(phone):
    box = phone.get_by_label("Dice or message")
    box.fill("/gmrol d20")
    box.press("Enter")
    expect(phone.locator(".text-box")).to_contain_text("is not a command")
    expect(box).to_have_value("/gmrol d20")


def test_the_audience_stays_and_cannot_be_overlooked(phone, table):
    table.give(table.kaylia, "Gun", "Pistol", wears_out=1, durability=3)
    phone.get_by_label("Who sees it").first.select_option("private")
    button(phone, PHYSIQUE).tap()
    expect(phone.locator("#verdict")).to_contain_text("Private")
    phone.get_by_role("link", name="Gear").tap()
    button(phone, "Durability 3").tap()
    expect(phone.locator("#verdict")).to_contain_text("Private")
    button(phone, "Back to everyone").tap()
    button(phone, "Durability 3").tap()
    expect(phone.locator("#verdict")).not_to_contain_text("Private")
