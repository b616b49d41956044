"""Back, reload and Escape."""

import pytest
from playwright.sync_api import expect

from campaign.models import Campaign
from characters.games.lightraiders.models import Raider
from characters.games.solar_blades.models import Hero
from characters.training.models import Ability
from tests.support.browser import button
from tests.support.cast import BareTable, now


def posts_from_now(page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    return posts


def press(page, name):
    with page.expect_event("load"):
        button(page, name, exact=True).click()


def test_making_a_hero(screens, server, table):
    phone = screens.phone(table.ana, table.url("solar_blades:create"))
    name, luck, physique = phone.get_by_label("Name"), phone.get_by_label("Luck"), phone.get_by_label("Physique")
    press(phone, "Roll my Attributes")
    press(phone, "Next")
    name.fill("Vex")
    phone.get_by_role("radio", name="Tough").check()
    phone.reload()
    expect(name).to_have_value("Vex")
    phone.go_back()
    physique.fill("15")
    server.script(*[2] * 8)
    press(phone, "Roll them again")
    expect(physique).to_have_value("7")
    press(phone, "Next")
    expect(name).to_have_value("Vex")
    press(phone, "Next")
    luck.fill("4")
    phone.go_back()
    expect(name).to_have_value("Vex")
    phone.go_forward()
    press(phone, "Back")
    press(phone, "Next")
    expect(luck).to_have_value("4")
    press(phone, "Create character")

    posts = posts_from_now(phone)
    for move in phone.go_back, phone.reload, phone.go_back:
        move()
        expect(phone.get_by_role("heading", level=1)).to_have_text("Vex has been made")
    assert posts == []
    assert Hero.objects.values_list("physique", "archetype", "luck").get(name="Vex") == (7, "tough", 4)
    phone.get_by_role("link", name="Make another").click()
    expect(physique).to_have_value("")


def test_making_a_raider(screens):
    raid = BareTable("lightraiders", "Dawn")
    phone = screens.phone(raid.ana, raid.url("lightraiders:create"))
    love, sling = phone.get_by_label("Love"), phone.get_by_role("checkbox", name="Sling")
    press(phone, "Roll my strengths")
    love.fill("12")
    press(phone, "Next")
    phone.reload()
    expect(phone.get_by_text("A d10 gives 1 to 10")).to_be_visible()
    phone.get_by_label("Coming from an earlier campaign").check()
    press(phone, "Next")
    sling.check()
    phone.go_back()
    expect(love).to_have_value("12")
    press(phone, "Next")
    expect(sling).to_be_checked()
    press(phone, "Next")
    phone.get_by_label("Your character's name").fill("Isolde")
    phone.reload()
    press(phone, "Create character")
    phone.go_back()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Isolde has been made")
    assert Raider.objects.get().scores["LO"] == 12


def test_a_level_up_that_was_refused_once(screens, table):
    hero = table.hero(table.ana, name="Vex", progress=2)
    phone = screens.phone(table.ana, table.url("solar_blades:level_up", hero))
    agility, faces = phone.get_by_role("radio", name="Agility"), phone.get_by_label("Real dice")
    agility.check()
    phone.get_by_text("Use real dice").click()
    faces.fill("77")
    press(phone, "Make the Improvement Rolls")
    expect(phone.locator("main .error")).to_be_visible()
    posts = posts_from_now(phone)
    for move in phone.reload, phone.go_back, phone.go_forward:
        move()
        expect(agility).to_be_checked()
        expect(faces).to_have_value("77")
    faces.fill("")
    press(phone, "Make the Improvement Rolls")
    phone.go_back()
    expect(phone).to_have_url(table.url("progress", hero))
    assert (len(posts), now(hero).level) == (1, 2)


def test_a_preview(screens):
    raid = BareTable("lightraiders", "Dawn")
    laptop = screens.laptop(raid.master, raid.url("edit_ability", "WM"))
    formula = laptop.get_by_label("Formula")
    formula.fill("ST")
    press(laptop, "Preview")
    posts = posts_from_now(laptop)
    laptop.get_by_role("link", name="Cancel").click()
    laptop.wait_for_url(raid.url("ability_list"))
    for move in laptop.go_back, laptop.reload:
        move()
        expect(formula).to_have_value("ST")
    assert posts == []
    press(laptop, "Preview")
    press(laptop, "Save")
    laptop.go_back()
    expect(formula).to_have_value("ST")
    assert (len(posts), Ability.objects.get(code="WM").formula) == (2, "ST")


def test_a_file_that_was_previewed_stays_in_the_box(screens):
    raid = BareTable("lightraiders", "Dawn")
    laptop = screens.laptop(raid.master, raid.url("lightraiders:upload_grid"))
    cells = "Rating,DL 1\n5,40"
    laptop.get_by_label("A spreadsheet").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": cells.encode()}
    )
    laptop.locator("form").evaluate("form => form.noValidate = true")
    press(laptop, "Preview")
    laptop.reload()
    expect(laptop.get_by_label("Or paste the cells")).to_have_value(cells)


def test_a_reloaded_form_keeps_its_edits_beside_newer_values_and_a_new_visit_has_none(screens, table):
    laptop = screens.laptop(table.master, table.url("settings"))
    name = laptop.get_by_label("Campaign name")
    name.fill("Dusk")
    Campaign.objects.update(time_zone="Europe/Oslo")
    laptop.reload()
    expect(name).to_have_value("Dusk")
    expect(laptop.get_by_label("Time zone")).to_have_value("Europe/Oslo")
    laptop.goto(table.url("menu"))
    laptop.goto(table.url("settings"))
    expect(name).to_have_value("Void Run")


def test_a_form_that_was_saved_is_empty_after_back(screens, table):
    laptop = screens.laptop(table.master, "/")
    laptop.get_by_role("link", name="New campaign").click()
    laptop.get_by_label("Campaign name").fill("Dusk")
    press(laptop, "Create campaign")
    laptop.go_back()
    expect(laptop.get_by_label("Campaign name")).to_have_value("")


def test_a_password_is_never_kept(screens, table):
    phone = screens.phone(table.ana, "/account/")
    phone.get_by_label("User name").fill("ana")
    phone.get_by_label("Password").fill("correct horse")
    kept = phone.evaluate("JSON.stringify([sessionStorage, localStorage])")
    assert "ana" in kept and "horse" not in kept


@pytest.fixture
def editing(screens, table):
    laptop = screens.laptop(table.ana, table.url("enter"))
    button(laptop, "Edit the sheet").click()
    expect(laptop.get_by_role("dialog")).to_be_visible()
    return laptop


def test_escape_closes_an_untouched_dialog(editing):
    editing.keyboard.press("Escape")
    expect(editing.get_by_role("dialog")).to_be_hidden()


@pytest.mark.parametrize("refused", [False, True])
def test_escape_and_a_stray_tap_leave_a_filled_dialog_open(editing, refused):
    dialog = editing.get_by_role("dialog")
    dialog.get_by_label("Concept").fill("Pirate")
    if refused:
        dialog.get_by_label("Name").fill(" ")
        button(dialog, "Save").click()
        expect(dialog).to_contain_text("This field is required")
    for _ in range(3):
        editing.keyboard.press("Escape")
    editing.mouse.click(5, 5)
    expect(dialog.get_by_text("This is not saved yet")).to_be_in_viewport()
    expect(dialog.get_by_label("Concept")).to_have_value("Pirate")


def test_a_dialogs_edits_outlive_a_reload_until_they_are_discarded_or_saved(editing):
    dialog = editing.get_by_role("dialog")
    dialog.get_by_label("Concept").fill("Pirate")
    editing.reload()
    button(editing, "Edit the sheet").click()
    expect(dialog.get_by_label("Concept")).to_have_value("Pirate")
    button(dialog, "Close").click()
    button(editing, "Edit the sheet").click()
    expect(dialog.get_by_label("Concept")).to_have_value("Salvager")
    dialog.get_by_label("Why").fill("A typo")
    dialog.get_by_label("Concept").fill("Smuggler")
    button(dialog, "Save").click()
    button(editing, "Edit the sheet").click()
    expect(dialog.get_by_label("Why")).to_have_value("")
