"""What a phone does while the table changes under the player's thumb."""

import re

import pytest
from playwright.sync_api import expect

from campaign.feed.models import Entry
from campaign.seats.models import Seat
from characters.combat.services import fights
from characters.gear import services as holdings
from characters.gear.models import Counter
from characters.sheets import services as sheets
from characters.sheets.models import Character
from rolls.models import Roll
from tests.support.browser import button
from tests.support.cast import now
from tests.support.remote import Remote


@pytest.fixture
def overlord(server, table):
    with Remote(server, table.master) as remote:
        yield remote


def test_the_target_stays_chosen_until_it_falls(screens, table, overlord):
    bots = [table.opponent(f"Bot {n}") for n in range(4)]
    phone = screens.phone(table.ana, table.url("enter"))
    phone.get_by_role("radio", name="Bot 3").tap()
    overlord.act(table.url("damage", bots[0]), amount=99)
    expect(phone.get_by_role("radio", name="Bot 0")).to_have_count(0)
    expect(phone.get_by_role("radio", name="Bot 3")).to_be_checked()
    phone.reload()
    expect(phone.get_by_role("radio", name="Bot 3")).to_be_checked()
    overlord.act(table.url("damage", bots[3]), amount=99)
    expect(phone.get_by_role("radio", name="Bot 1")).to_be_checked()


def test_taps_made_before_the_first_is_answered_all_count(screens, table):
    holdings.add(table.ana, table.kaylia, Counter, {"name": "Cells", "value": 20})
    phone = screens.phone(table.ana, table.url("my_gear"))
    button(phone, "One less Cells").evaluate("minus => [1, 2, 3, 4, 5].forEach(() => minus.click())")
    expect(button(phone, "15 Cells")).to_be_visible()


def test_a_card_with_buttons_leaves_the_sheet_around_it_working(screens, server, table):
    table.opponent()
    table.post(table.ana, "solar_blades:sanity", table.kaylia, horror="terrible", faces="19")
    phone = screens.phone(table.ana, table.url("enter"))
    button(phone.locator("#verdict"), "Type the real loss").tap()
    phone.get_by_role("dialog").get_by_label("Real dice").fill("4")
    button(phone.get_by_role("dialog"), "Roll").tap()
    expect(button(phone, "Sanity 10")).to_be_visible()
    button(phone, "Attack with Unarmed").tap()
    expect(phone.locator("#verdict")).to_contain_text("Unarmed at Death Bot")


def test_tapping_the_attribute_that_was_asked_for_answers(screens, table, overlord):
    phone = screens.phone(table.ana, table.url("enter"))
    overlord.act(table.url("solar_blades:ask"), test="agility", difficulty=2)
    agility = button(phone, re.compile("^Roll Agility"))
    expect(agility).to_contain_text("30%")
    button(phone, "More options").tap()
    phone.get_by_label("Concept helps").check()
    expect(agility).to_contain_text("51%")
    agility.tap()
    expect(button(phone, "Answer")).to_have_count(0)
    roll = Roll.objects.get()
    assert (roll.difficulty, roll.mode, roll.label, roll.answer.waiting) == (2, "positive", "Concept", False)
    overlord.act(table.url("solar_blades:ask"), test="agility", difficulty=2, difficulty_hidden="on")
    expect(agility).not_to_contain_text("%")


def test_a_private_roll_does_not_answer_an_open_request(screens, table):
    table.post(table.master, "solar_blades:ask", test="agility", difficulty=2)
    phone = screens.phone(table.ana, table.url("enter"))
    phone.get_by_label("Who sees it").first.select_option("private")
    expect(button(phone, "Roll Agility")).to_contain_text("40%")
    button(phone, "Roll Agility").tap()
    expect(phone.locator("#verdict")).to_contain_text("Private")
    expect(button(phone, "Answer")).to_be_visible()


@pytest.mark.parametrize(
    ("box", "tapped"), [("Real dice for this request", "Roll Agility"), ("Real die: the face", "Answer")]
)
def test_a_real_die_answers_from_either_box(screens, table, box, tapped):
    table.post(table.master, "solar_blades:ask", test="agility")
    phone = screens.phone(table.ana, table.url("enter"))
    button(phone, "More options").tap()
    phone.get_by_label(box).fill("14")
    button(phone, tapped).tap()
    expect(phone.locator("#verdict")).to_contain_text("typed in")
    expect(phone.get_by_label("Real die: the face")).to_have_value("")
    assert Roll.objects.get().answer.roll.faces == [14]


LATE_STREAM = """window.EventSource = class extends EventSource {
  addEventListener(name, handle) { super.addEventListener(name, (event) => setTimeout(handle, 900, event)); }
}"""


def test_a_fight_can_be_run_from_the_keyboard_though_the_stream_is_late(screens, server, table):
    fights.set_order(table.master, [table.kaylia, table.brakka, table.opponent()])
    laptop = screens.laptop(table.master)
    laptop.add_init_script(LATE_STREAM)
    screens.visit(laptop, None, table.url("table"))
    button(laptop, "Next turn").focus()
    for name in ("Brakka", "Death Bot"):
        laptop.keyboard.press("Enter")
        expect(laptop.locator("#fight [aria-current]")).to_have_text(name)
        expect(button(laptop, "Next turn")).to_be_enabled()
    server.script(19)
    button(laptop, re.compile("^Death Bot")).press("Enter")
    button(laptop, "Saw").click()
    button(laptop, "Roll damage").press("Enter")
    expect(button(laptop, "Apply to")).to_be_focused()


def test_a_roll_from_far_down_the_sheet_keeps_the_players_place(screens, table):
    phone = screens.phone(table.ana, table.url("enter"))
    phone.set_viewport_size({"width": 360, "height": 400})
    recovery = button(phone, "Recovery")
    recovery.evaluate("button => button.scrollIntoView({ block: 'start' })")
    recovery.tap()
    expect(phone.locator("#notifications article")).to_contain_text("Recovery")
    expect(recovery).to_be_in_viewport()


def test_a_phone_that_connects_after_the_start_is_asked_with_everyone(screens, table, overlord):
    Seat.objects.filter(pk=table.ben.pk).update(seen_at=None)
    assert table.start().attendance.count() == 1
    phone = screens.phone(table.ben, table.url("enter"))
    overlord.act(table.url("solar_blades:ask"), test="agility")
    expect(button(phone, "Answer")).to_be_visible()


def test_a_whisper_waits_to_be_read(screens, table, overlord):
    phone = screens.phone(table.ana, table.url("my_gear"))
    overlord.act(table.url("type_line"), text="/w Ana the door is trapped")
    expect(phone.locator("#notifications").get_by_text("the door is trapped")).to_be_in_viewport()
    phone.get_by_role("link", name="Sheet").tap()
    button(phone, "Dismiss", exact=True).tap()
    phone.reload()
    overlord.act(table.url("type_line"), text="/w Ana oops")
    expect(phone.locator("#notifications article")).to_have_text([re.compile("oops")])
    overlord.act(table.url("undo", Entry.objects.get(text="oops")))
    expect(phone.locator("#notifications article")).to_have_count(0)


def test_an_opponent_hidden_again_leaves_open_phones(screens, table, overlord):
    table.opponent("Void Demon")
    phone = screens.phone(table.ana, table.url("table"))
    expect(phone.get_by_role("log")).to_contain_text("Void Demon")
    overlord.act(table.url("undo", Entry.objects.get(kind="sighting")))
    expect(phone.locator("body")).not_to_contain_text("Void Demon")


def test_a_note_in_the_writing_outlives_a_reload_and_not_its_saving(screens, table):
    phone = screens.phone(table.ana, table.url("new_note"))
    phone.get_by_label("Title").fill("Clues")
    phone.get_by_role("textbox", name="Text").fill("Half a thought")
    phone.reload()
    phone.route("**/notes/**", lambda route: route.abort(), times=1)
    with phone.expect_event("requestfailed"):
        button(phone, "Save", exact=True).tap()
    phone.wait_for_url("chrome-error://*/")
    phone.goto(table.url("new_note"))
    button(phone, "Save", exact=True).tap()
    expect(phone.get_by_role("main")).to_contain_text("Half a thought")
    phone.goto(table.url("new_note"))
    expect(phone.get_by_label("Title")).to_have_value("")
    phone.get_by_label("Title").fill("oops")
    phone.reload()
    button(phone, "Discard it").tap()
    expect(phone.get_by_label("Title")).to_have_value("")


def test_a_player_with_two_characters_misses_no_request_and_keeps_their_place(screens, table, overlord):
    second = table.hero(table.ana, name="Second")
    phone = screens.phone(table.ana, table.url("sheet", second))
    overlord.act(table.url("solar_blades:ask"), test="agility", asked=table.kaylia.key)
    expect(phone.locator("#prompts")).to_contain_text("asks Kaylia")
    phone.get_by_role("link", name="Feed").tap()
    phone.get_by_role("link", name="Sheet").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Second")


def test_the_fallen_are_offered_a_new_character(screens, table):
    sheets.set_status(table.master, now(table.kaylia), Character.Status.DEAD)
    phone = screens.phone(table.ana, table.url("enter"))
    phone.get_by_role("link", name="Make a new character").tap()
    expect(phone).to_have_url(re.compile(table.url("solar_blades:create")))


def test_attack_brings_the_weapons_into_sight_below_eight_targets(screens, table):
    foes = [table.opponent(f"Void Cultist {number}") for number in range(1, 9)]
    fights.set_order(table.master, [table.kaylia, *foes])
    phone = screens.phone(table.ana, table.url("sheet", table.kaylia))
    phone.locator("#your-turn").get_by_role("link", name="Attack").tap()
    weapon = button(phone, "Attack with Unarmed")
    expect(weapon).to_be_in_viewport(ratio=0.99)
    box = weapon.bounding_box()
    assert box["y"] + box["height"] <= phone.locator(".tabs").bounding_box()["y"]
