import pytest

from campaign.exceptions import Refused
from rolls.services import corrections
from tests.support.cast import now


@pytest.mark.parametrize(
    ("mode", "audience", "player_may"),
    [("positive", "everyone", True), ("negative", "everyone", False), ("positive", "blind", False)],
)
def test_the_right_person_chooses_the_die(table, mode, audience, player_may):
    entry = table.test(mode=mode, audience=audience, difficulty=2, typed=[2, 9])
    other = {"positive": 2, "negative": 9}[mode]
    assert (table.post(table.ana, "switch_die", entry, face=other).status_code == 204) == player_may
    table.post(table.master, "switch_die", entry, face=other)
    assert now(entry.roll).face == other
    assert "Switched the die" in table.read(table.master, "entry", entry)


def test_the_choice_closes_when_the_character_rolls_again(table):
    entry = table.test(mode="positive", typed=[5, 12])
    table.test(hero=table.brakka)
    corrections.switch_die(table.ana, entry, 5)
    table.test()
    with pytest.raises(Refused, match="moved on"):
        corrections.switch_die(table.ana, entry, 12)


def test_amending_keeps_the_face_and_both_versions(table):
    entry = table.test(typed=[2])
    table.post(table.master, "amend", entry, difficulty=2, mode="plain")
    roll = now(entry.roll)
    assert (roll.face, roll.outcome, roll.chance) == (2, "near_miss", 0.55)
    assert "Difficulty 0, 2 Success → Difficulty 2, 2 Near miss" in table.read(table.ben, "table")


def test_adding_a_die_throws_one_more_and_only_once(table, faces):
    entry = table.test(typed=[17])
    faces(9)
    seen = []
    for mode in ("positive", "plain", "negative", "positive"):
        corrections.amend(table.master, entry, mode=mode)
        seen.append((now(entry.roll).faces, now(entry.roll).face))
    assert seen == [([17, 9], 9), ([17], 17), ([17, 9], 17), ([17, 9], 9)]
    assert now(entry.roll).dice == [[20, 17, True], [20, 9, False]]


def test_a_cost_is_for_a_near_miss_only(table):
    near, far = table.test(difficulty=2, typed=[2]), table.test(typed=[17])
    table.post(table.master, "note_cost", near, cost="The pick breaks")
    assert "Success at a cost" in table.read(table.ana, "entry", near) and now(near.roll).succeeded
    assert table.post(table.master, "note_cost", far, cost="No").status_code == 422


def test_a_void_roll_stays_readable_and_can_be_restored(table):
    entry = table.test(typed=[12])
    table.post(table.master, "void", entry)
    assert ">Void<" in table.read(table.ben, "entry", entry) and ">12<" in table.read(table.ben, "entry", entry)
    table.post(table.master, "void", entry, void="no")
    assert not now(entry).struck


def test_nobody_undoes_a_roll(table):
    entry = table.test()
    assert table.post(table.ana, "undo", entry).status_code == 403
