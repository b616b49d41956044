"""What an iPhone needs, as far as Chromium can show it."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button
from tests.support.cast import now
from tests.support.remote import Remote


def test_the_number_pad_gets_keys_for_a_change(screens, table):
    phone = screens.phone(table.ana, table.url("enter"))
    button(phone, "Edit the sheet").tap()
    for name, sign, typed in (("physique", "Minus sign", "-2"), ("agility", "Plus sign", "+1")):
        box = phone.locator(f"dialog [name={name}]")
        expect(box).to_have_attribute("inputmode", "numeric")
        button(box.locator(".."), sign).tap()
        phone.keyboard.type(typed[1:])
        expect(box).to_have_value(typed)
    button(phone, "Save").tap()
    expect(phone.get_by_role("dialog")).to_be_hidden()
    before, after = table.kaylia, now(table.kaylia)
    assert (after.physique, after.agility) == (before.physique - 2, before.agility + 1)


def test_a_stepper_follows_the_arrow_keys_within_its_bounds(screens, table):
    box = screens.laptop(table.ana, table.url("enter")).get_by_role("spinbutton", name="Difficulty")
    for start, key, end in (("0", "ArrowUp", "1"), ("0", "ArrowDown", "0"), ("99", "ArrowUp", "99")):
        box.fill(start)
        box.press(key)
        expect(box).to_have_value(end)


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "nudge"), ("reduce", "none")])
def test_a_request_lights_the_edges_of_the_screen(screens, server, table, motion, animation):
    phone = screens.phone(table.ana, table.url("enter"), reduced_motion=motion)
    frame = """() => {
        const { borderTopWidth, animationName } = getComputedStyle(document.body, "::after");
        return [borderTopWidth, animationName];
    }"""
    assert phone.evaluate(frame) == ["0px", "none"]
    with Remote(server, table.master) as master:
        master.act(table.url("solar_blades:ask"), test="agility")
    expect(button(phone, "Answer")).to_be_visible()
    assert phone.evaluate(frame) == ["8px", animation]


def test_nothing_lies_under_the_notch_or_the_home_indicator(screens, table):
    phone = screens.phone(table.master, table.url("table"), viewport={"width": 630, "height": 360})
    insets = {"left": 47, "right": 47, "bottom": 21}
    phone.context.new_cdp_session(phone).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    phone.evaluate("document.getElementById('toast').textContent = 'No answer'")
    for part in phone.locator(".brand, .tabs a:visible, .folds, #toast").all():
        box = part.bounding_box()
        assert 47 <= box["x"] <= 630 - 47 - box["width"] + 0.1
        assert box["y"] + box["height"] <= 360 - 21
    toast = phone.locator("#toast").bounding_box()
    assert toast["y"] + toast["height"] <= phone.locator(".tabs").bounding_box()["y"]


def test_typing_replaces_the_number_however_often_it_was_clicked(screens, table):
    box = screens.laptop(table.ana, table.url("enter")).get_by_role("spinbutton", name="Difficulty")
    for clicks, digit in ((1, "2"), (1, "3"), (2, "4")):
        for _ in range(clicks):
            box.click()
        box.page.keyboard.type(digit)
        expect(box).to_have_value(digit)
