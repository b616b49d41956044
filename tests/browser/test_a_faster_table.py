"""A fight of five against eight, with the taps counted."""

import re

import pytest
from playwright.sync_api import expect

from characters.combat.services import fights
from characters.sheets import services as sheets
from characters.tracks import services as tracks
from tests.support.accessibility import faults_on
from tests.support.browser import articles, button
from tests.support.cast import now
from tests.support.raiders import PilotTable, RaiderTable

FOES = [*(f"Void Cultist {n}" for n in range(1, 5)), *(f"Dock Hound {n}" for n in range(1, 4)), "Void Priest"]


class Battle:
    def __init__(self, game):
        self.is_solar = game == "solar_blades"
        self.table = table = PilotTable() if self.is_solar else RaiderTable()
        for name in ("Vex", "Isolde", "Marrow"):
            (table.hero if self.is_solar else table.raider)(table.ben, name=name)
        self.party = list(table.campaign.game.sheets(table.campaign))
        sheets.hand_over(table.master, self.party[0], None, played_by="Ana")
        self.foes = [table.opponent(name, rank=1, hidden=name == "Void Priest") for name in FOES]
        table.start()
        fights.set_order(table.master, [*self.party, *self.foes])


def open_table(screens, table):
    """Returns the page, and a function that says how many taps it has had."""
    page = screens.laptop(table.master, table.url("table"))
    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++, true)")
    return page, lambda: page.evaluate("taps")


@pytest.mark.parametrize("game", ["solar_blades", "lightraiders"])
def test_five_against_eight(screens, server, transactional_db, game):
    battle = Battle(game)
    tracks.put(battle.table.master, "Reactor", 6)
    page, taps = open_table(screens, battle.table)
    dialog = page.get_by_role("dialog")
    for figure in (*battle.party, *battle.foes):
        region = page.get_by_role("region", name=figure.name, exact=True)
        for part in (
            region,
            region.locator("meter"),
            button(region, f"Damage {figure}"),
            button(region, f"Heal {figure}"),
        ):
            expect(part).to_be_in_viewport(ratio=0.99)
    for part in (page.locator("#ask"), button(page, "Next turn")):
        expect(part).to_be_in_viewport(ratio=0.99)

    # A character with no device attacks with real dice, and the turn ends.
    button(page, "whose turn it is").click()
    dialog.get_by_role("radio", name="Dock Hound 2").click()
    dialog.get_by_label("Real dice").click()
    page.keyboard.type("5" if battle.is_solar else "10 1")
    if battle.is_solar:
        server.script(2)
    button(dialog, "Attack with").first.click()
    expect(page.locator(".order [aria-current]")).to_have_text(battle.party[1].name)
    expect(page.get_by_role("log")).to_contain_text("Real dice, typed in")
    assert taps() == 4
    if battle.is_solar:
        assert now(battle.foes[5]).vitality == 6

    # Four cultists attack two whom the game master chooses.
    before = [now(each).vitality for each in battle.party]
    server.script(*([19, 2] if battle.is_solar else [1, 8, 2]) * 4)
    button(page, "All attack by Void Cultist").click()
    for name in ("Vex", "Isolde"):
        dialog.get_by_role("checkbox", name=name).click()
    button(dialog, "Attack with Saw").click()
    card = articles(page).filter(has_text="4 attack with Saw").first
    expect(card).to_contain_text("Void Cultist 4 at")
    assert taps() == 4 + 4
    assert [was - now(each).vitality for was, each in zip(before, battle.party, strict=True)] == [0, 0, 4, 4, 0]
    button(card, "Undo").click()
    expect(button(page, "Redo")).to_be_visible()
    assert [now(each).vitality for each in battle.party] == before

    # A grenade hurts three: a tap to open, one for each and one to apply.
    server.script(4, 5)
    page.get_by_label("Dice or message").fill("2d6 grenade")
    page.keyboard.press("Enter")
    so_far = taps()
    button(articles(page).filter(has_text="grenade"), "Hurt or heal").click()
    for number, share in ((1, "Whole"), (2, "Half"), (3, "Half")):
        dialog.get_by_role("radiogroup", name=f"Void Cultist {number}").get_by_label(share).click()
    button(dialog, "Apply").click()
    expect(articles(page).first).to_contain_text(re.compile("Void Cultist 1.*Falls", re.S))
    assert taps() - so_far == 5
    assert [now(each).vitality for each in battle.foes[:4]] == [0, 4, 4, 8]
    button(page, re.compile("^Void Priest")).click()
    assert faults_on(page) == []


def test_the_tab_stays_chosen_and_the_party_card_is_live(screens, table):
    foe = table.opponent()
    page, _ = open_table(screens, table)
    page.get_by_role("radio", name="Prep").click()
    table.give(table.kaylia, "Vest", "Light armour", worn=1)
    sheets.edit_sheet(table.ana, table.kaylia, {"sanity": 9, "luck": 2})
    screens.wake(table)
    expect(page.get_by_role("region", name="Kaylia")).to_contain_text(re.compile(r"Sanity\s*9\s*Luck\s*2\s*Armour\s*1"))
    expect(page.get_by_role("region", name="Death Bot")).to_be_hidden()
    fights.set_order(table.master, [table.kaylia, foe])
    screens.wake(table)
    expect(button(page, "Next turn")).to_be_visible()
