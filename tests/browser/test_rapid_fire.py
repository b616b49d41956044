"""Every shot of a burst stays by the thumb until its damage is dealt."""

import pytest
from playwright.sync_api import expect

from tests.ships.support import Crew
from tests.support.browser import button
from tests.support.cast import now


@pytest.mark.parametrize("where", ["sheet", "ship"])
def test_each_hit_of_a_burst_has_its_damage_rolled_in_the_verdict(screens, server, where):
    crew = Crew()
    crew.give(crew.brakka, "Blaster", wielded="shooting", damage="2d6")
    foe = crew.cutter
    if where == "sheet":
        foe = crew.opponent("Thug", vitality=30)
        phone = screens.phone(crew.ben, crew.url("sheet", crew.brakka))
        roller, weapon = phone, "Attack with Blaster"
        button(phone, "More options").tap()
        phone.locator("label", has=phone.locator(f"[name=target][value='{foe.key}']")).tap()
    else:
        phone = screens.phone(crew.ben, crew.url("solar_blades:ship", crew.moth))
        roller, weapon = phone.get_by_role("form", name="Brakka as gunner"), "Roll Lasers"
        roller.get_by_text("Difficulty, dice and leaving").tap()
    roller.locator("[name=extra_shots]").fill("2")
    # Agility 15 at Difficulty 2 + 4.
    server.script(9, 19, 10, 6, 6, 5, 4)
    button(roller, weapon).tap()
    cards = phone.locator("#verdict article")
    expect(cards).to_contain_text(["shot 1 of 3", "shot 2 of 3", "shot 3 of 3"])
    for count in 4, 5:
        # By the keyboard, as a tap so soon after another in the same place counts as a double tap.
        button(cards, "Roll damage").first.press("Enter")
        expect(cards).to_have_count(count)
        button(cards, f"Apply to {foe}").press("Enter")
        expect(button(cards, f"Apply to {foe}")).to_have_count(0)
    if where == "sheet":
        phone.reload()
    expect(cards).to_contain_text(["shot 1 of 3", "Damage", "shot 2 of 3", "shot 3 of 3", "Damage"])
    # The Cutter's armour and shields take 2 off each.
    assert now(foe).vitality == (30 - 12 - 9 if where == "sheet" else 20 - 10 - 7)
    button(roller, weapon).press("Enter")
    expect(cards).to_have_count(1)
