"""From an empty server to the first rolls, following only what the pages say."""

import re

from playwright.sync_api import expect

from campaign.accounts import links
from tests.support.browser import articles, button


def join(screens, invite, name):
    phone = screens.phone(path=invite)
    phone.get_by_label("Your name").fill(name)
    button(phone, "Join").dblclick(delay=30)
    expect(phone.get_by_role("heading", name=f"Welcome, {name}")).to_be_visible()
    return phone


def make_character(page, name, archetype):
    button(page, "Next").click()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label(archetype).check()
    button(page, "Next").click()
    button(page, "Create character").click()


def test_an_overlord_and_two_players(screens, server):
    laptop = screens.laptop(path=links.make_link(links.Purpose.OWNER), timezone_id="Europe/Berlin")
    for label, text in (("Your name", "Olga"), ("User name", "olga"), ("Password", "seven moons of ash")):
        laptop.get_by_label(label).fill(text)
    button(laptop, "Continue").click()
    expect(laptop.get_by_label("Time zone")).to_have_value("Europe/Berlin")
    laptop.get_by_label("Campaign name").fill("Void Run")
    button(laptop, "Create campaign").click()
    invite = laptop.get_by_label("Invite link").input_value()
    assert invite.startswith(server.url)

    ana, ben = join(screens, invite, "Ana"), join(screens, invite, "Ben")
    assert not ana.evaluate("isSecureContext")
    expect(laptop.locator("[data-online]")).to_have_count(3)

    server.script(5, 5, 2, 3, 6, 5, 3, 4)
    ana.get_by_role("link", name="Make a character").tap()
    button(ana, "Roll my Attributes").tap()
    expect(ana.get_by_label("Physique")).to_have_value("13")
    make_character(ana, "Kaylia", "The Smart")

    laptop.get_by_role("link", name="Go to the table").click()
    laptop.get_by_role("link", name="Spare character").click()
    for attribute in ("Physique", "Agility", "Intellect", "Willpower"):
        laptop.get_by_label(attribute).fill("12")
    make_character(laptop, "Brakka", "The Tough")
    button(laptop, "Hand over").click()
    laptop.get_by_role("radio", name="Ben").check()
    button(laptop.get_by_role("dialog"), "Hand over").click()
    expect(ben.get_by_role("heading", name="Brakka")).to_be_visible()
    laptop.get_by_role("link", name="Table", exact=True).click()

    physique = button(ana, re.compile("^Roll Physique"))
    button(ana, "Raise Difficulty").tap(), button(ana, "Raise Difficulty").tap()
    expect(physique).to_contain_text("55%")
    ana.get_by_role("radio", name="Positive").check()
    expect(physique).to_contain_text("80%")
    server.script(2, 9)
    physique.tap()
    verdict = ana.locator("#verdict")
    expect(verdict).to_contain_text("Success")
    expect(verdict.get_by_role("img")).to_be_in_viewport()
    expect(physique).to_contain_text("65%")
    button(verdict, "Switch to 2").tap()
    for page in (laptop, ana, ben):
        expect(articles(page).first).to_contain_text("Near miss")

    button(laptop, "Note a cost").click()
    laptop.get_by_label("The cost").fill("The pick breaks")
    button(laptop, "Save").click()
    expect(verdict).to_contain_text("The pick breaks")

    button(ben, "More options").tap()
    ben.get_by_label("Real die: the face").fill("12")
    button(ben, re.compile("^Roll Agility")).tap()
    expect(articles(laptop).first).to_contain_text(re.compile("Critical.*typed in", re.S))

    borrowed = screens.phone(path=invite)
    borrowed.get_by_role("link", name="I already play here").tap()
    borrowed.get_by_role("radio", name="Ben").check()
    button(borrowed, "Ask for my seat").tap()
    button(laptop, "Approve").click()
    expect(borrowed.get_by_role("heading", name="Brakka")).to_be_visible()
    expect(ben.get_by_role("heading", name="Nothing here")).to_be_visible()
