"""A game night from Start to the level-up. Each `tap` below is counted as the players would count it."""

import re

from playwright.sync_api import expect

from characters.ledger.audit import audit
from tests.browser.test_live_pages import PHYSIQUE, set_hidden
from tests.support.browser import articles, button
from tests.support.cast import now


def dialog(page):
    return page.get_by_role("dialog")


def fill(page, **values):
    for label, value in values.items():
        dialog(page).get_by_label(label.replace("_", " "), exact=True).fill(str(value))


def submit(page, name):
    button(dialog(page), name, exact=True).click()
    expect(dialog(page)).to_be_hidden()


def end_session(laptop, state):
    laptop.get_by_role("link", name="End session").click()
    laptop.get_by_role("radio", name=state, exact=True).check()
    button(laptop, "End the session").click()


def test_an_overlord_and_three_phones(screens, server, table):
    kaylia = table.kaylia
    table.hero(cleo := table.join("Cleo"), name="Vex", archetype="nimble")
    table.play(kaylia)
    table.give(kaylia, "Blaster", "Pistol")
    laptop = screens.laptop(table.master, table.url("table"))

    button(laptop, "Add opponents").click()
    fill(laptop, Name="Death Bot", How_many=4, HD=3, Vitality=6, Armour=1, Attack_1="Saw")
    dialog(laptop).get_by_label("Damage dice").first.fill("1d6")
    submit(laptop, "Add")
    ana, ben, vex = phones = [screens.phone(seat, table.url("enter")) for seat in (table.ana, table.ben, cleo)]
    verdict = ana.locator("#verdict")

    button(laptop, "Start session").click()
    expect(articles(laptop).first).to_contain_text("Present: Kaylia, Brakka, Vex")

    # A test takes one tap. A Difficulty was forgotten.
    server.script(2)
    button(ana, PHYSIQUE).tap()
    expect(articles(laptop).first).to_contain_text("Success")
    articles(laptop).first.get_by_role("link", name="details").click()
    button(dialog(laptop), "Amend").click()
    fill(laptop, Difficulty=2)
    submit(laptop, "Amend")
    expect(verdict).to_contain_text("2 Success → Difficulty 2, 2 Near miss")

    # Asking everyone takes one tap, and answering one. Ben loves real dice; Cleo is away.
    button(laptop, "Ask Agility").click()
    server.script(8, 20)
    button(ana, "Answer").tap()
    expect(verdict).to_contain_text("Critical")
    ben.get_by_label("Real dice for this request").fill("7")
    button(ben, "Answer").tap()
    request = articles(laptop).filter(has_text="Asks for Agility")
    expect(request.get_by_text("waiting", exact=True)).to_have_count(1)
    button(request, "Roll for the missing").click()
    expect(request).to_contain_text(re.compile("Critical.*Success.*Fumble", re.S))
    expect(button(vex, "Answer")).to_be_hidden()

    # Four Death Bots. An attack with its damage applied takes four taps, the choice of target included.
    assert not any("Death Bot" in phone.content() for phone in phones)
    button(laptop, "Start a fight").click()
    for _ in range(2):
        button(laptop, "Move Death Bot 1 earlier").click()
    laptop.get_by_label("Reveal its hidden").check()
    submit(laptop, "Start the fight")
    expect(ana.get_by_text("Your turn, Kaylia")).to_be_visible()
    server.script(5, 4)
    ana.get_by_role("radio", name="Death Bot 2").tap()
    expect(button(ana, "Attack with Blaster")).to_contain_text("30%")
    button(ana, "Attack with Blaster").tap()
    button(verdict, "Roll damage").tap()
    button(verdict, "Apply to Death Bot 2").tap()
    second_bot = laptop.get_by_role("region", name="Death Bot 2")
    expect(second_bot).to_contain_text("Vitality 3/6")
    button(verdict, "Undo").tap()
    expect(second_bot).to_contain_text("Vitality 6/6")
    button(ana, "End turn").tap()

    expect(laptop.locator(".order [aria-current]")).to_have_text("Death Bot 1")
    server.script(19, 3)
    button(laptop, re.compile("^Death Bot 1")).click()
    laptop.get_by_role("radio", name="Brakka").check()
    button(laptop, re.compile("Saw.*Death Bot 1")).click()
    button(articles(laptop).first, "Roll damage").click()
    button(laptop, "Apply to Brakka").click()
    expect(button(ben, "Vitality 14")).to_be_visible()

    # Poison, ammunition, loot.
    button(laptop, "Give Brakka a condition").click()
    fill(laptop, Condition="Poisoned", Rounds=2)
    submit(laptop, "Add")
    expect(button(ben, "Poisoned · 2 rounds")).to_be_visible()
    button(laptop, "End fight").click()
    ana.get_by_role("link", name="Gear").tap()
    button(ana, "Add a Counter").first.tap()
    fill(ana, Name="Cells", Value=6)
    submit(ana, "Add")
    button(ana, "One less Cells").tap(), button(ana, "One less Cells").tap()
    expect(button(ana, "4 Cells")).to_be_visible()
    button(ana, re.compile("^Blaster")).tap()
    button(dialog(ana), "Hand over").tap()
    ana.get_by_role("radio", name="Vex").check()
    submit(ana, "Hand over")
    expect(button(vex, "Attack with Blaster")).to_be_visible()
    ana.get_by_role("link", name="Sheet").tap()
    expect(button(ana, PHYSIQUE)).to_be_visible()

    # A break, and a dead battery: the Overlord rolls for Vex.
    set_hidden(ana, True)
    vex.close()
    laptop.get_by_role("link", name="Vex").click()
    button(laptop, re.compile("^Roll Willpower")).click()
    expect(articles(ben).first).to_contain_text("rolled by Olga")
    set_hidden(ana, False)
    expect(articles(ana).first).to_contain_text("rolled by Olga")
    laptop.get_by_role("link", name="Table", exact=True).click()

    end_session(laptop, "Complete")
    ana.get_by_role("link", name="Level up").tap()
    ana.get_by_role("radio", name="Willpower").check()
    server.script(13, 9, 5)
    button(ana, "Make the Improvement Rolls").tap()
    for page in (laptop, ben):
        expect(articles(page).first).to_contain_text(re.compile("Willpower 10 → 11.*8 → 9.*stays 14", re.S))
    assert now(kaylia).level == 2 and audit(table.campaign) == []


def test_two_adventures_take_kaylia_to_level_two(screens, server, table):
    laptop = screens.laptop(table.master, table.url("table"))
    phone = screens.phone(table.ana, table.url("enter"))
    for state, earned in (("Not yet", 0), ("Not yet", 0), ("Complete", 1), ("Complete", 2)):
        button(laptop, "Start session").click()
        end_session(laptop, state)
        expect(button(laptop, "Start session")).to_be_visible()
        expect(button(phone, f"{earned} of 2 to Level 2")).to_be_visible()
    assert [each.sessions.count() for each in table.campaign.adventures.all()] == [3, 1]

    phone.get_by_role("link", name="Level up").tap()
    phone.wait_for_url("**/level-up/")
    second_tab = phone.context.new_page()
    second_tab.goto(phone.url)
    server.script(13, 9, 5, 20, 20, 20)
    for tab, attribute in ((phone, "Willpower"), (second_tab, "Physique")):
        tab.get_by_role("radio", name=attribute).check()
        button(tab, "Make the Improvement Rolls").tap()
        expect(tab.get_by_text("Willpower 10 → 11")).to_be_visible()
    phone.go_back()
    expect(phone.get_by_text("0 of 3 to Level 3")).to_be_visible()
    assert now(table.kaylia).scores == {"physique": 13, "agility": 9, "intellect": 14, "willpower": 11}
