"""What differs most between browsers, played in WebKit and in Firefox."""

from django.urls import reverse
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from campaign.notes.models import Note
from rolls.models import Roll
from tests.support.reading_order import LEFT_TO_RIGHT
from tests.support.remote import Remote


def join_and_make_a_character(window, table):
    window.open(reverse("join", args=[table.campaign.invite_code]))
    window.type("Your name", "Cleo" + Keys.ENTER)
    window.press("Make a character")
    for attribute in ("Physique", "Agility", "Intellect", "Willpower"):
        window.type(attribute, "12")
    window.press("Next")
    window.box("Concept")
    window.driver.back()
    window.until(lambda: window.box("Agility").get_property("value") == "12", "the scores to come back")
    window.press("Next")
    window.type("Name", "Vex")
    window.press("The Tough")
    window.press("Next")
    window.press("Create character")
    window.shows("Live", "#connection")


def roll_with_a_difficulty(window):
    window.type("Difficulty", "4o")
    window.press("Roll Physique")
    window.shows("Difficulty: Enter a whole number", "[role=alert]")
    assert window.text("[data-chance]").strip() == ""
    assert not Roll.objects.exists()

    window.server.script(9)
    window.type("Difficulty", "2")
    window.press("Roll Physique")
    window.shows("Success", "#verdict")
    assert Roll.objects.get().difficulty == 2


def take_damage_in_the_dialog(window):
    window.press("Damage")
    window.type("Or type it", "4o" + Keys.ENTER)
    window.shows("Enter a whole number", "dialog")
    window.type("Or type it", "3")
    window.type("Why", "נפל Kaylia עליו" + Keys.ENTER)
    window.shows("Took 3 damage", "#feed")
    assert window.text("dialog") == ""
    words = ["damage", "עליו", "Kaylia", "נפל"]
    assert window.driver.execute_script(f"return ({LEFT_TO_RIGHT})(arguments)", "#feed .text", words) == words


def hear_from_the_master(window, table, text):
    with Remote(window.server, table.master) as master:
        assert master.act(table.url("type_line"), text=text).is_success
    window.shows(text, "#feed")


def test_a_short_evening(window, table):
    join_and_make_a_character(window, table)
    window.driver.set_window_size(1300, 900)
    assert window.find("button.number b").value_of_css_property("text-decoration-style") == "dotted"
    assert window.find("select").size["height"] >= 44
    roll_with_a_difficulty(window)
    take_damage_in_the_dialog(window)
    hear_from_the_master(window, table, "The doors open")

    window.server.stop()
    try:
        window.shows("Reconnecting", "#connection")
    finally:
        window.server.start()
    hear_from_the_master(window, table, "Welcome back")
    window.shows("Live", "#connection")


def test_back_shows_neither_an_old_note_nor_a_private_page(window, table):
    table.master.user.set_password("seven moons of ash")
    table.master.user.save()
    note = Note.objects.create(campaign=table.campaign, author=table.master, title="The traitor", text="Voss")
    window.sign_in(table.master)
    window.open(table.url("edit_note", note))
    window.find("textarea").send_keys(" lied")
    window.press("Save")
    window.shows("lied", ".prose")
    window.driver.back()
    window.find("textarea").send_keys(" twice")
    window.press("Save")
    window.shows("twice", ".prose")

    window.open(reverse("account"))
    window.type("User name", "olga")
    for box in window.driver.find_elements(By.CSS_SELECTOR, "[type=password]"):
        box.send_keys("short")
    window.press("Save")
    window.find("main .error")
    window.press("Back to your campaigns")
    window.until(lambda: "Your account" not in window.text(), "the next page")
    window.driver.back()
    window.shows("Your account")
    assert window.text("main .error") == "", "the refused form was kept, or sent again"

    window.press("Sign out")
    window.until(lambda: "Your account" not in window.text(), "the next page")
    for _ in range(2):
        window.driver.back()
        window.until(lambda: window.text("main"), "a page")
        assert "Your account" not in window.text() and "Voss" not in window.text()
