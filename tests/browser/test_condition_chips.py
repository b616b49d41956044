"""The odds on a button follow the conditions, the target and the steppers."""

from playwright.sync_api import expect

from characters.games.solar_blades.services import attribute_tests
from characters.gear import services as holdings
from characters.gear.models import Condition
from tests.support.browser import button
from tests.support.cast import Table


def test_an_effect_is_in_the_odds_until_it_is_tapped_and_returns_after_the_roll(screens):
    table = Table()
    table.give(table.kaylia, "Blaster", wielded="shooting", damage="1d6")
    weak = {"name": "Weak", "effect": "add", "amount": -3, "tests": "Physique", "rounds": 3}
    holdings.add(table.master, table.kaylia, Condition, weak)
    holdings.add(
        table.master, table.opponent(), Condition, {"name": "Exposed", "effect": "positive", "side": "against"}
    )
    phone = screens.phone(table.ana, table.url("sheet", table.kaylia))
    physique, blaster = button(phone, "Roll Physique"), button(phone, "Attack with Blaster")
    expect(physique).to_contain_text("50%")
    expect(blaster).to_contain_text("51%")
    button(phone, "More options").tap()
    phone.locator("[name=extra_shots]").fill("1")
    expect(blaster).to_contain_text("36%")
    phone.locator("label.effect", has_text="Weak").tap()
    expect(physique).to_contain_text("65%")
    physique.tap()
    expect(phone.locator("#verdict")).to_contain_text("Weak: left out")
    expect(physique).to_contain_text("50%")
    holdings.remove(table.master, Condition.objects.get(name="Exposed"))
    expect(blaster).to_contain_text("30%")
    attribute_tests.ask(table.master, [table.kaylia], "physique", attribute_tests.Circumstances(), "everyone")
    chance = phone.locator(".prompt [data-chances]")
    expect(chance).to_have_text("50%")
    phone.locator(".prompt label.effect").tap()
    expect(chance).to_have_text("65%")
    expect(physique).to_contain_text("65%")
    phone.locator("#effects label.effect").tap()
    expect(chance).to_have_text("50%")
    phone.locator("#effects label.effect").tap()
    button(phone, "Answer").first.tap()
    expect(phone.locator("#verdict")).to_contain_text("65%")
    expect(physique).to_contain_text("50%")
