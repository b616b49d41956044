import pytest

from campaign.exceptions import Refused
from campaign.feed.undo import undo
from characters.adventures.services import adventures
from characters.training.models import Settings
from characters.training.services import weapons

THREE = ["SPEAR", "DAGGER", "FLAIL"]


def at_hand(table):
    return {code for code in ("HTH", "SLING", "SWORD", "LBOW", *THREE) if table.rating(code).can_attack}


def test_a_new_character_carries_the_original_weapons(table):
    assert at_hand(table) == {"HTH", "SLING", "SWORD"}
    with pytest.raises(Refused, match="left in the barracks"):
        table.attack("SPEAR")


def test_three_are_picked_once_for_a_mission_and_bare_hands_take_no_place(table):
    table.start()
    assert "Which weapons do you take?" in table.read(table.ana, "sheet", table.tamsin)
    assert "at most 3" in table.post(table.ana, "pack_weapons", table.tamsin, weapons=[*THREE, "LBOW"]).text
    table.post(table.ana, "pack_weapons", table.tamsin, weapons=THREE)
    assert at_hand(table) == {"HTH", *THREE}
    assert "Which weapons do you take?" not in table.read(table.ana, "sheet", table.tamsin)
    with pytest.raises(Refused, match="settled"):
        weapons.pack(table.ana, table.tamsin, ["SWORD"])


def test_the_first_attack_settles_the_last_pick(table):
    table.start()
    table.attack("SWORD")
    with pytest.raises(Refused, match="settled"):
        weapons.pack(table.ana, table.tamsin, THREE)


def test_the_game_master_makes_an_exception_or_changes_the_limit(table):
    assert weapons.pack(table.master, table.tamsin, [*THREE, "LBOW"]).text.endswith("as an exception")
    Settings.objects.update(weapons_carried=5)
    weapons.pack(table.ana, table.tamsin, [*THREE, "LBOW", "SWORD"])
    assert len(at_hand(table)) == 6


def test_a_find_attacks_at_once_and_goes_to_the_barracks_afterwards(table):
    with pytest.raises(Refused, match="No mission is under way"):
        weapons.find(table.ana, table.tamsin, "LBOW")
    session = table.start()
    weapons.pack(table.ana, table.tamsin, THREE)
    weapons.find(table.ana, table.tamsin, "LBOW")
    hit, miss = table.attack("LBOW"), table.attack("LBOW", 1, 8)
    assert (hit.roll.succeeded, miss.roll.succeeded, table.rating("LBOW").xp) == (True, False, 2)
    adventures.close(table.master, session.adventure, session, adventures.Verdict("complete"))
    assert at_hand(table) == {"HTH", *THREE}
    table.start()
    weapons.pack(table.ana, table.tamsin, ["LBOW"])
    assert at_hand(table) == {"HTH", "LBOW"}


def test_an_exception_lasts_for_one_mission(table):
    weapons.pack(table.master, table.tamsin, [*THREE, "SLING"])
    session = table.start()
    with pytest.raises(Refused, match="at most 3"):
        weapons.pack(table.ana, table.tamsin, [*THREE, "SWORD"])
    weapons.pack(table.ana, table.tamsin, [*THREE, "SLING"])
    adventures.close(table.master, session.adventure, session, adventures.Verdict("complete"))
    assert at_hand(table) == {"HTH", "SLING", "DAGGER", "FLAIL"}


def test_undoing_a_pick_lets_the_player_pick_again(table):
    table.start()
    pick = weapons.pack(table.ana, table.tamsin, THREE)
    assert "Pick weapons" not in table.read(table.ana, "sheet", table.tamsin)
    undo(table.master, pick)
    assert at_hand(table) == {"HTH", "SLING", "SWORD"}
    weapons.pack(table.ana, table.tamsin, ["LBOW"])
    assert at_hand(table) == {"HTH", "LBOW"}
