"""Arabic and Hebrew with a Latin name in them, measured on the screen."""

import pytest
from playwright.sync_api import expect

from campaign.notes.models import Note
from tests.support.browser import articles
from tests.support.reading_order import LEFT_TO_RIGHT
from tests.support.remote import Remote

HEBREW, ARABIC = "נפל Voss עליו", "سقط Voss عليه"


def backwards(text):
    return text.split()[::-1]


def assert_order(page, selector, words):
    assert page.evaluate(LEFT_TO_RIGHT, [selector, words]) == words


def test_cards_that_arrive_live_and_cards_that_come_with_the_page(screens, server, table):
    table.post(table.master, "damage", table.brakka, quick=1)
    page = screens.laptop(table.master, table.url("table"))
    reasons = [HEBREW, ARABIC, "ברח מפני Zed", "Kira פגעה בגב", "פתח the דלת"]
    messages = ["שלום Voss חברים", "Voss ذهب الى Zed أمس"]
    with Remote(server, table.master) as master:
        for reason in reasons:
            master.act(table.url("damage", table.kaylia), amount=1, reason=reason)
        for line in ["1d6 חרב Moth כבדה", *messages]:
            master.act(table.url("type_line"), text=line)
    expect(articles(page).first).to_contain_text("أمس")
    for _ in ("live", "reloaded"):
        for reason in reasons:
            assert_order(page, "#feed .text", ["Took", "damage", *backwards(reason)])
        for message in messages:
            assert_order(page, "#feed .bubble", backwards(message))
        assert_order(page, "#feed strong", backwards("חרב Moth כבדה"))
        page.reload()


def test_names_read_their_own_way_and_leave_the_english_around_them_alone(screens, table):
    hero = table.hero(table.ana, name="דנה Voss כהן")
    page = screens.laptop(table.ana, table.url("sheet", hero))
    assert_order(page, "h1", backwards(hero.name))
    for sentence, words in {
        "Gave חרב to יוסי today": ["Gave", "חרב", "to", "יוסי", "today"],
        "יוסי is acting": ["יוסי", "is", "acting"],
        "Hit יוסי 12 times": ["Hit", "יוסי", "12", "times"],
        "Asked יוסי, רונית and Ben": ["Asked", "יוסי", "רונית", "Ben"],
        "Your turn, דנה Voss כהן": ["turn", "כהן", "Voss", "דנה"],
    }.items():
        page.evaluate("text => document.getElementById('toast').textContent = text", sentence)
        assert_order(page, "#toast", words)
        assert page.locator("#toast").text_content() == sentence


def test_each_paragraph_of_a_note_runs_its_own_way(screens, table):
    text = f"נפל **Voss** עליו\n\nThen came more\n\n- {ARABIC}\n- Zed ذهب أمس"
    note = Note.objects.create(campaign=table.campaign, author=table.ana, title="Log", text=text)
    page = screens.phone(table.ana, note.get_absolute_url())
    assert_order(page, ".prose p", backwards(HEBREW))
    assert_order(page, ".prose p", ["Then", "came", "more"])
    assert_order(page, ".prose li", backwards(ARABIC))
    assert_order(page, ".prose li", backwards("Zed ذهب أمس"))


@pytest.mark.parametrize("name", ["title", "text"])
def test_a_box_starts_on_the_right(screens, table, name):
    note = Note.objects.create(campaign=table.campaign, author=table.ana, title=HEBREW, text=HEBREW)
    box = screens.phone(table.ana, table.url("edit_note", note)).locator(f"[name={name}]")
    box.click(position={"x": box.bounding_box()["width"] - 8, "y": 18})
    assert box.evaluate("box => box.selectionStart") == 0
