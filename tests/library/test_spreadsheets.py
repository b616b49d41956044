import pytest

from campaign.games import GAMES
from campaign.spreadsheets.limits import SpreadsheetError
from characters.library import services
from characters.library.kinds import GEAR, OPPONENTS
from characters.library.spreadsheets import gear as gear_list
from characters.library.spreadsheets import opponents
from tests.library.support import BESTIARY, gear, names, save, stock
from tests.support.cast import now

SOLAR, RAIDERS = GAMES["solar_blades"], GAMES["lightraiders"]


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [
        ("Attacks", "Claw 1d6; Bite (1d8 + 1)", ["Claw|1d6|agility", "Bite|1d8+1|agility"]),
        ("Attacks", "Claw d6 and Bite 2D4", ["Claw|1d6|agility", "Bite|2d4|agility"]),
        ("Attacks", "Claw 1d6 Bite 1d8", ["Claw|1d6|agility", "Bite|1d8|agility"]),
        ("Attacks", "Sword and board: 1d8 damage", ["Sword and board|1d8|agility"]),
        ("Attacks", "Sting (1d4, poison), vs. PHY", ["Sting (poison)|1d4|physique"]),
        ("Attacks", "2 claws (3) / Howl", ["2 claws|3|agility", "Howl||agility"]),
        ("Attacks", "—", []),
        ("Attack\tDamage", "Claw/Bite\t1d4/1d8", ["Claw|1d4|agility", "Bite|1d8|agility"]),
        ("Attack\tDamage", "2\t1d6", ["Attack ×2|1d6|agility"]),
        ("Attack 1\tAttack 2", "Claw 1d4\tGaze 1d6 against Willpower", ["Claw|1d4|agility", "Gaze|1d6|willpower"]),
    ],
)
def test_attacks_are_read_as_people_write_them(headings, cells, expected):
    (row,) = opponents.read(f"Name\tHD\tHP\t{headings}\nBeast\t2\t7\t{cells}", SOLAR).rows
    assert ["|".join(attack.values()) for attack in row["attacks"]] == expected


@pytest.mark.parametrize(("cell", "kept"), [("8", "8"), ("2D6 + 1", "2d6+1"), ("13 (3d8)", "3d8"), ("", "3d4")])
def test_vitality_is_a_number_or_dice(cell, kept):
    assert opponents.read(f"Name,HD,HP\nBeast,3,{cell}", SOLAR, "d4").rows[0]["vitality"] == kept


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Beast,3+1,8,", "Row 2: “3\\+1” under HD"),
        ("Beast,n/a,8,", "HD is missing"),
        ("Beast,100,8,", "Row 2: HD"),
        ("Beast,3,,", "Vitality is missing"),
        ("Beast,3,2d6 each,", "Row 2: Vitality"),
        ("Beast,3,0,", "between 1 and 999"),
        ("Beast,3,8,a;b;c;d;e", "up to 4 attacks"),
        ("Beast,3,8,Bite 1d6 vs Luck", "against “Luck”"),
        ("Bête,3,8,\nbete,2,4,", "Row 3: .* in row 2 too"),
    ],
)
def test_what_cannot_be_read_is_named(rows, message):
    with pytest.raises(SpreadsheetError, match=message):
        opponents.read(f"Name,HD,HP,Attacks\n{rows}", SOLAR)


def test_each_game_has_its_own_headings_and_keeps_the_rest_in_words():
    sheet = opponents.read("Enemy,BA,PV,Armor,Move,Colour\nOrc,5,9,2,30,Green", RAIDERS)
    assert sheet.rows == [{"name": "Orc", "rank": 5, "vitality": "9", "armour": 0, "notes": "Move: 30 · Armour 2"}]
    assert sheet.unread == ["“Colour”"]
    with pytest.raises(SpreadsheetError, match="Battle Ability"):
        opponents.read(BESTIARY, RAIDERS)


def test_a_weapon_needs_its_kind():
    cells = "Item,Damage,Cost\nPike,d8,5"
    with pytest.raises(SpreadsheetError, match="melee or shooting"):
        gear_list.read(cells, SOLAR)
    pike = {"name": "Pike", "damage": "1d8", "wielded": "melee", "note": "Price: 5"}
    assert gear_list.read(cells, SOLAR, "melee").rows == [pike]


def test_a_paste_is_saved_only_after_its_preview(table):
    address = table.url("upload_library", "opponents")
    preview = table.client(table.master).post(address, {"cells": BESTIARY})
    assert "Beam 1d6+1 against Willpower" in preview.text and names(table) == []
    assert save(table, address, preview).status_code == 302
    assert names(table) == ["Hull Leech", "Séance Drone"]


@pytest.mark.parametrize(
    ("choice", "standing", "removed", "rank"),
    [
        ("keep", ["Hull Leech", "Séance Drone"], [], 1),
        ("replace", ["Séance Drone", "hull leech"], ["Hull Leech"], 5),
        ("both", ["Hull Leech", "Séance Drone", "hull leech (2)"], [], 1),
    ],
)
def test_a_clash_is_shown_and_settled_as_chosen(table, choice, standing, removed, rank):
    leech, _ = stock(table)
    address = table.url("upload_library", "opponents")
    preview = table.client(table.master).post(address, {"cells": "Name,HD,HP\nhull leech,5,9"})
    assert "Mine: HD 1" in preview.text and "New: HD 5" in preview.text
    save(table, address, preview, on_clash=choice)
    assert (names(table), names(table, removed=True), now(leech).rank) == (standing, removed, rank)
    assert now(leech).notes == "Drawn to warm engines"


def test_a_stale_preview_saves_nothing(table):
    leech, _ = stock(table)
    address = table.url("upload_library", "opponents")
    preview = table.client(table.master).post(address, {"cells": "Name,HD,HP,Notes\nHull Leech,5,9,Old"})
    services.edit(table.master, OPPONENTS, leech, {"notes": "Newer"})
    assert "look again" in save(table, address, preview, on_clash="replace").text
    assert now(leech).notes == "Newer"


@pytest.mark.parametrize("kind", [OPPONENTS, GEAR])
def test_a_download_uploads_again_unchanged(table, kind):
    leech, _ = stock(table)
    attacks = [{"name": "Bite, then spit", "damage": "1d6[acid]", "against": "physique"}]
    services.edit(table.master, OPPONENTS, leech, {"name": "=Leech", "notes": 'Two\n"lines"', "attacks": attacks})
    gear(table, "Pike", wielded="melee", damage="1d8", load=2, is_open=True)
    gear(table, "+1 charm", note="Lucky; or not")
    cells = table.read(table.master, "library_csv", kind.slug)
    preview = table.client(table.master).post(table.url("upload_library", kind.slug), {"cells": cells})
    assert "2 in the library already" in preview.text and "left out" not in preview.text


@pytest.mark.parametrize("totals", ["Total,3,", "TOTAL:,3,120 cr", "Grand total,,", "Total load,3,$1.20", ",Total,9"])
def test_a_row_of_totals_is_left_out_and_named(totals):
    clean = "Name,Load,Price\nRope,1,20\nTotal recall,2,100\n"
    sheet = gear_list.read(clean + totals, SOLAR)
    assert [row["name"] for row in sheet.rows] == ["Rope", "Total recall"]
    assert (sheet.rows, sheet.unread) == (gear_list.read(clean, SOLAR).rows, ["the totals in row 4"])


def test_totals_are_no_opponent_but_a_thing_can_be_named_total():
    sheet = opponents.read("Name,HD,HP\nRat,1,4\nSubtotal,1,4\nOgre,4,20\nTotal,,24", SOLAR)
    assert [row["name"] for row in sheet.rows] == ["Rat", "Ogre"]
    assert sheet.unread == ["the totals in row 3", "the totals in row 5"]
    assert opponents.read("Name,HD,HP\nRat,1,4\nTotal,2,2d8", SOLAR).rows[-1]["name"] == "Total"
    for rows in "Total,1,", "Rope,1,\nTotal,1,A soft drink":
        assert gear_list.read(f"Name,Load,Note\n{rows}", SOLAR).rows[-1]["name"] == "Total"
