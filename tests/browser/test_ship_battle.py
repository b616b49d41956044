"""The Moth: Hull 30, Maneuverability 14. The Cutter: Hull 20, Crew Level 3. Each has armour 1 and shields 1."""

from playwright.sync_api import expect

from characters.combat.services import fights
from tests.ships.support import enemy_of, ship_of, weapon_of
from tests.support.browser import button
from tests.support.cast import Table, now


def test_three_phones_fight_a_ship_battle_to_its_end(screens, server):
    table = Table()
    vex = table.hero(table.join("Noor"), name="Vex", archetype="nimble", agility=12)
    moth, cutter = ship_of(table), enemy_of(table)
    weapon_of(table, moth, "Torpedo", sort="torpedo", left=1)
    fights.set_order(table.master, [table.brakka, table.kaylia, vex, cutter])
    phones = []
    for hero, post in (table.brakka, "pilot"), (table.kaylia, "engineer"), (vex, "gunner"):
        phones.append(phone := screens.phone(hero.player, table.url("sheet", hero)))
        phone.locator(".ship-link").tap()
        button(phone, f"Take the {post}'s station").tap()
    pilot, engineer, gunner = phones
    overlord = screens.laptop(table.master, table.url("table"))

    def roll(phone, name, chance, faces, *said):
        expect(phone.locator("#your-turn")).to_be_visible()
        expect(button(phone, f"Roll {name}")).to_contain_text(chance)
        server.script(*faces)
        button(phone, f"Roll {name}").tap()
        for words in chance, *said:
            expect(phone.locator("#verdict")).to_contain_text(words)

    def follow(phone, *names):
        for name in names:
            button(phone.locator("#verdict"), name).tap()

    def end_turn(phone, ours, theirs):
        expect(phone.locator("#identity .vitality")).to_contain_text(f"Hull {ours}/30")
        expect(overlord.get_by_role("region", name="Cutter")).to_contain_text(f"{theirs}/20")
        phone.screenshot(
            path=f"/tmp/ships-{ours}-{theirs}-{phones.index(phone)}.png", full_page=phone is gunner
        )  # SHOT
        button(phone, "End turn").tap()

    # Agility 15 is limited to 14. Evading by 2, faces 3 to 14 pass.
    button(pilot, "Raise Evade by").tap()
    roll(pilot, "Evade", "60%", [9], "Success", "Attacks on it are 2 harder")
    end_turn(pilot, 30, 20)
    # Intellect 14. The forced d6 of 2 passes against Durability 4.
    roll(engineer, "Boost engines", "70%", [8, 2], "Success")
    end_turn(engineer, 30, 20)
    # Agility 12 at Difficulty 3 - 1. A 12 is a critical, and its d6 of 3 a fire. 5 + 4 less 2 is 7.
    roll(gunner, "Lasers", "50%", [12, 3, 5, 4], "Critical")
    follow(gunner, "Roll damage 2d6", "Apply to Cutter")
    end_turn(gunner, 30, 13)
    # +2 for Crew Level, -2 for the evading and -1 for the fire: 16 makes 15, above 14. 6 + 5 less 2 is 9.
    server.script(16, 6, 5)
    button(overlord, "Attack as Cutter").click()
    button(overlord, "Attack with Rail gun").click()
    expect(overlord.get_by_role("log")).to_contain_text("16 − 1 = 15, needing more than 14")
    overlord.screenshot(path="/tmp/ships-table.png")  # SHOT

    # 14 at Difficulty 2. Half of Hull 21 is 10, and each takes 8.
    roll(pilot, "Ram", "60%", [10], "Half of Hull 21 is 10")
    expect(pilot.locator("#identity")).not_to_contain_text("Evading")
    follow(pilot, "Collide")
    end_turn(pilot, 13, 5)
    # The Overlord gives 4, and the Smart add their Level of 1.
    roll(engineer, "Emergency repair", "70%", [5], "Success")
    follow(engineer, "Restore Hull")
    engineer.get_by_label("Hull that the Overlord gives").fill("4")
    button(engineer.get_by_role("dialog"), "Restore Hull").tap()
    end_turn(engineer, 18, 5)
    # 5d6 come to 7, less 2: exactly what is left.
    roll(gunner, "Torpedo", "50%", [7, 1, 1, 1, 2, 2], "Success")
    follow(gunner, "Roll damage 5d6", "Apply to Cutter")
    expect(button(gunner, "Roll Torpedo")).to_be_disabled()
    end_turn(gunner, 18, 0)
    button(overlord, "End fight").click()
    expect(overlord.get_by_role("log")).to_contain_text("The fight is over")
    assert (now(moth).vitality, now(moth).durability, now(cutter).vitality, now(cutter).destruction) == (18, 4, 0, 1)
