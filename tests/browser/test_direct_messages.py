"""A whisper or a handout is shown until it has been read."""

import re

import pytest
from playwright.sync_api import expect

from campaign.chat import services as messages
from campaign.feed.undo import undo
from campaign.notes import services as notes
from campaign.notes.models import Note
from tests.browser.test_live_pages import set_hidden
from tests.support.browser import articles, button


def chatter(table, lines):
    for number in range(lines):
        messages.say(table.ben, f"Line {number}.")


def pinned(page):
    return page.locator("#notifications article")


@pytest.mark.parametrize(("device", "page"), [("phone", "enter"), ("phone", "my_gear"), ("laptop", "table")])
def test_however_many_entries_follow(screens, table, device, page):
    note = Note()
    notes.create(table.master, note, "The map", "")
    notes.hand_out(table.master, note, table.ana)
    messages.whisper(table.master, "Ana the door is trapped")
    messages.whisper(table.master, "Ben she knows")
    undo(table.master, messages.whisper(table.master, "Ana oops"))
    chatter(table, 40)
    screen = getattr(screens, device)(table.ana, table.url(page))
    expect(pinned(screen)).to_have_text([re.compile("the door is trapped"), re.compile("The map")])
    expect(pinned(screen).first).to_be_in_viewport()
    assert "she knows" not in screen.content()

    button(screen, "Dismiss", exact=True).click()
    screen.reload()
    # The cookie spares the stream from sending them again.
    screen.wait_for_function("() => document.cookie.includes('read_')")
    messages.whisper(table.master, "Ana and the floor")
    chatter(table, 40)
    screen.reload()
    expect(pinned(screen)).to_have_text([re.compile("and the floor")])


@pytest.mark.parametrize("lines", [12, 510])
def test_after_a_sleep(screens, table, lines):
    laptop = screens.laptop(table.ana, table.url("table"))
    set_hidden(laptop, True)
    messages.whisper(table.master, "Ana the door is trapped")
    chatter(table, lines)
    set_hidden(laptop, False)
    expect(articles(laptop).first).to_contain_text(f"Line {lines - 1}.")
    expect(laptop.locator("#notifications").get_by_text("the door is trapped")).to_be_in_viewport()


def test_one_that_stays_in_sight_in_the_feed_has_been_read(screens, table):
    whisper = messages.whisper(table.master, "Ana the door is trapped")
    laptop = screens.laptop(table.ana, table.url("table"))
    laptop.wait_for_function("key => JSON.stringify(localStorage).includes(key)", arg=whisper.key)
    laptop.goto(table.url("my_gear"))
    expect(pinned(laptop)).to_have_count(0)
