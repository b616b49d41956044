"""An adventure is prepared from nothing, and run on the table page for two phones and two players with no device."""

import re

import pytest
from playwright.sync_api import expect

from characters.ledger.audit import audit
from characters.sheets import services as sheets
from tests.support.browser import articles, button
from tests.support.cast import Table
from tests.support.factories import AdventureFactory
from tests.support.raiders import RaiderTable

BESTIARY = """Name\tRank\tVitality\tAttacks\tNotes
Mire Cultist\t1\t1d4+2\tKnife 1d4\tFears bells
Gloom Priest\t4\t12\tStaff 1d6\tKnows the password
Sump Hound\t2\t2d4\tBite 1d6\t
Brass Warden\t5\t30\tFist 1d8\tRusts in rain
"""
TABLES = {
    "Wanderers": "1–3 2 [[Sump Hound]]\n4+ 2 [[Sump Hound]], and\n2d6 crows",
    "Whispers": "The abbot lies\nThe well is a door",
    "Omens": "| d100 | Omen |\n|---|---|\n| 01-50 | Red moon |\n| 51-00 | Black frost |",
}
# Each member is a name, a count and whether they are hidden.
ENCOUNTERS = {
    "Chapel ambush": [("Mire Cultist", 4, False), ("Gloom Priest", 1, True)],
    "Kennels": [("Sump Hound", 3, False)],
    "Undercroft": [("Brass Warden", 1, False)],
    "Last rites": [("Gloom Priest", 2, False)],
}
NEVER_SHOWN = [*TABLES, *ENCOUNTERS, "Gloom Priest", "Sump Hound", "Brass Warden", "Fears bells", "abbot", "Reliquary"]


def party_of_four(game):
    table = Table() if game == "solar_blades" else RaiderTable()
    for name, player in (("Vex", "Cara"), ("Isolde Marrowgate", "Dev")):
        who = (table.hero if game == "solar_blades" else table.raider)(table.ben, name=name)
        sheets.hand_over(table.master, who, None, played_by=player)
    return table


def prepare(page, table):
    dialog = page.get_by_role("dialog")
    page.get_by_role("link", name="Paste opponents").click()
    page.get_by_label("Or paste the cells").fill(BESTIARY)
    button(page, "Preview").click()
    button(page, "Save").click()
    expect(button(page, "Brass Warden")).to_be_visible()
    for name, rows in TABLES.items():
        page.goto(table.url("new_random_table"))
        page.get_by_label("Name").fill(name)
        page.get_by_label("Rows").fill(rows)
        button(page, "Preview").click()
        button(page, "Save").click()
        expect(page.get_by_role("heading", name=name)).to_be_visible()

    page.goto(table.url("adventure", AdventureFactory(campaign=table.campaign)))
    for name, members in ENCOUNTERS.items():
        button(page, "New encounter").click()
        dialog.get_by_label("Name").fill(name)
        button(dialog, "Add").click()
        for kind, count, hidden in members:
            button(page, f"Opponents for {name}").click()
            dialog.get_by_label("How many").fill(str(count))
            dialog.get_by_label("Hidden").set_checked(hidden)
            button(dialog, f"Add {kind}").click()
            expect(page.get_by_role("group", name=name)).to_contain_text(kind)
    button(page, "New parcel").click()
    dialog.get_by_label("Name").fill("Reliquary")
    button(dialog, "Add").click()
    button(page, "Loot for Reliquary").click()
    button(dialog, "Type an item").click()
    dialog.get_by_label("Name").fill("Moonstone key")
    button(dialog, "Add").click()
    expect(button(page, "Give Reliquary")).to_be_visible()


class Wiretap:
    """Everything that some pages are sent, their streams included."""

    def __init__(self):
        self.requests, self.responses, self.events = [], [], []

    def listen_to(self, page):
        page.on("requestfinished", lambda request: self.requests.append(request))
        session = page.context.new_cdp_session(page)
        session.on("Network.eventSourceMessageReceived", lambda event: self.events.append(event["data"]))
        session.send("Network.enable")

    def heard(self):
        while self.requests:
            request = self.requests.pop()
            if request.resource_type in ("document", "fetch", "xhr"):
                response = request.response()
                self.responses.append(f"{response.headers} {response.text() if response.status == 200 else ''}")
        return "\n".join(self.responses + self.events)


@pytest.mark.parametrize("game", ["solar_blades", "lightraiders"])
def test_the_evening(screens, server, game):
    is_solar = game == "solar_blades"
    table, wiretap = party_of_four(game), Wiretap()
    page = screens.laptop(table.master, table.url("library"))
    dialog = page.get_by_role("dialog")
    prepare(page, table)
    ana, ben = screens.phone(table.ana), screens.phone(table.ben)
    for phone, name in ((ana, "enter"), (ben, "table")):
        wiretap.listen_to(phone)
        phone.goto(table.url(name))
        expect(phone.locator("#connection")).to_have_text("Live")
    page.goto(table.url("table"))
    page.evaluate("window.neverLeft = true")
    button(page, "Start session").click()
    expect(page.get_by_role("link", name="End session")).to_be_visible()

    # An encounter is started too soon, and taken back.
    page.get_by_role("radio", name="Prep").check()
    button(page, "Start Chapel ambush").click()
    expect(ben.get_by_role("log")).to_contain_text("Mire Cultist")
    button(articles(page).filter(has_text="Started Chapel ambush"), "Undo").click()
    expect(ben.get_by_text("Mire Cultist")).to_have_count(0)
    page.get_by_role("radio", name="Prep").check()
    button(page, "Start Chapel ambush").click()
    expect(button(page, "Next turn")).to_be_in_viewport()

    button(page, "All attack by Mire Cultist").click()
    server.script(*([19, 2] if is_solar else [1, 8, 2]) * 4)
    button(dialog, "Attack with Knife").click()
    expect(ben.get_by_role("log")).to_contain_text("4 attack with Knife")

    button(page, "Attack as Vex").click()
    dialog.get_by_role("radio", name="Mire Cultist 2").click()
    dialog.get_by_label("Real dice").fill("5" if is_solar else "10 1")
    button(dialog, "Attack with").first.click()
    expect(ben.get_by_role("log")).to_contain_text("Real dice, typed in")

    server.script(6, 6)
    ben.get_by_label("Dice or message").fill("2d6 grenade")
    ben.keyboard.press("Enter")
    button(articles(page).filter(has_text="grenade"), "Hurt or heal").click()
    for name, share in (("Mire Cultist 1", "Whole"), ("Mire Cultist 3", "Half"), ("Gloom Priest", "Half")):
        dialog.get_by_role("radiogroup", name=name).get_by_label(share).click()
    button(dialog, "Apply").click()
    expect(ben.get_by_role("log")).to_contain_text(re.compile("Mire Cultist 1.*falls", re.S | re.I))

    page.get_by_role("radio", name="Tables").check()
    button(page, "Roll Wanderers").click()
    page.get_by_label("Dice or message").fill("/table whisp")
    page.keyboard.press("Enter")
    expect(articles(page).first).to_contain_text("Whispers")
    button(page, "Bring out 2 × Sump Hound").click()
    page.get_by_role("radio", name="Fight").check()
    expect(page.locator("#without-a-turn")).to_contain_text("Sump Hound 1, Sump Hound 2")
    button(page, "Give turns").click()
    for name in ("Sump Hound 1", "Sump Hound 2"):
        dialog.get_by_role("checkbox", name=name).check()
    dialog.locator("button.primary").click()
    expect(page.locator(".order")).to_contain_text("Sump Hound 2")
    expect(page.locator("#without-a-turn")).to_have_count(0)
    button(page, "End fight").click()
    expect(ben.locator("#fight")).to_have_count(0)
    assert "Moonstone" not in wiretap.heard()

    page.get_by_role("radio", name="Prep").check()
    button(page, "Give Reliquary").click()
    dialog.get_by_label("Party stash").check()
    button(dialog, "Give").click()
    expect(articles(ben).first).to_contain_text("Moonstone key")

    heard = wiretap.heard()
    for name in ("history", "adventures", "sessions", "statistics", "stash"):
        heard += table.read(table.ana, name)
    heard += table.read(table.ana, "adventure", table.campaign.running_session.adventure)
    assert any("Mire Cultist" in event for event in wiretap.events)
    assert "Moonstone key" in heard
    assert [secret for secret in NEVER_SHOWN if secret in heard] == []
    assert page.evaluate("window.neverLeft")
    assert audit(table.campaign) == []
