"""Each act counts once, and no act is dropped."""

import re

import pytest
from playwright.sync_api import expect

from campaign.models import Entry
from rolls.models import Roll
from tests.support.browser import articles, button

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
    before = articles(phone).count()
    for rolls in 1, 2:
        for _ in range(rolls):
            button(phone, "Raise Difficulty").tap()
        button(phone, PHYSIQUE).press("Enter")
        expect(articles(phone)).to_have_count(before + rolls)
        expect(phone.locator("[name=difficulty]")).to_have_value("0")
        button(phone, PHYSIQUE).press("Enter")
    assert list(Roll.objects.order_by("pk").values_list("difficulty", flat=True)) == [1, 2]
