import pytest

from campaign.exceptions import NotAllowed, Refused
from campaign.feed.undo import undo
from characters.games.solar_blades.chart import attributes_by_level
from characters.games.solar_blades.services import levels
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from rolls.models import Roll
from tests.support.cast import now


def level_up(table, hero, level, chosen, **data):
    url = table.url("solar_blades:level_up", hero)
    return table.client(table.ana).post(url, {"level": level, "chosen": chosen} | data, follow=True)


@pytest.fixture
def due(table):
    return table.hero(table.ana, progress=2)


def test_kaylias_example(table, faces):
    table.play(table.kaylia)
    assert "Level up" not in table.read(table.ana, "sheet", table.kaylia)
    assert "not due" in level_up(table, table.kaylia, 2, "willpower").text
    table.play(table.kaylia)
    assert "Level up" in table.read(table.ana, "sheet", table.kaylia)
    assert "<b>84%</b>" in table.read(table.ana, "solar_blades:level_up", table.kaylia)
    faces(13, 9, 5)
    level_up(table, table.kaylia, 2, "willpower")
    kaylia = now(table.kaylia)
    assert kaylia.scores == {"physique": 13, "agility": 9, "intellect": 14, "willpower": 11}
    assert (kaylia.standing, kaylia.max_vitality) == ("Level 2, 0 of 3 to Level 3", 15)
    feed = table.read(table.ben, "table")
    assert all(line in feed for line in ("Willpower 10 → 11", "Agility 8 → 9", "Intellect stays 14"))
    assert [roll.face for roll in Roll.objects.order_by("pk")] == [13, 9, 5]
    assert [scores["agility"] for scores in attributes_by_level(kaylia).scores.values()] == [8, 9]


@pytest.mark.parametrize(
    ("values", "chosen", "thrown", "expected"),
    [
        ({}, "agility", (9, 1), {"agility": 9, "max_vitality": 15}),
        ({}, "agility", (8, 20, 1), {"agility": 9}),
        ({"physique": 18, "intellect": 17}, "physique", (1, 20), {"physique": 18, "intellect": 18}),
        ({"physique": 18, "agility": 18, "intellect": 18}, "agility", (), {"level": 2}),
        ({"archetype": "tough"}, "willpower", (1, 14, 1), {"physique": 14, "vitality": 16, "max_vitality": 16}),
        ({"level": 10, "progress": 16}, "physique", (1, 1, 1), {"standing": "Level 11, 0 of 18 to Level 12"}),
    ],
)
def test_a_chosen_prime_the_cap_the_tough_and_high_levels(table, faces, values, chosen, thrown, expected):
    hero = table.hero(table.ana, **{"progress": 2} | values)
    faces(*thrown)
    level_up(table, hero, hero.level + 1, chosen)
    assert {name: getattr(now(hero), name) for name in expected} == expected
    assert Roll.objects.count() == len(thrown)


def test_two_levels_due_are_taken_one_at_a_time_and_the_wounded_stay_wounded(table):
    hero = table.hero(table.ana, progress=6)
    sheets.damage(table.ana, hero, 5)
    assert "not due" in level_up(table, hero, 3, "physique").text
    level_up(table, hero, 2, "physique"), level_up(table, hero, 3, "physique")
    hero = now(hero)
    assert (hero.standing, hero.vitality, hero.max_vitality) == ("Level 3, 1 of 4 to Level 4", 11, 16)


def test_back_and_a_second_tab_get_the_same_dice_even_with_another_level_due(table):
    hero = table.hero(table.ana, progress=5)
    tries = [
        level_up(table, hero, 2, chosen, tap=tap) for chosen, tap in (("agility", "a"),) * 2 + (("physique", "b"),)
    ]
    assert len({each.redirect_chain[-1] for each in tries}) == 1 and now(hero).level == 2


def test_real_dice_must_be_exactly_those_needed(table, due):
    assert "one more d20" in level_up(table, due, 2, "willpower", faces="13, 9").text
    assert "takes 2 dice" in level_up(table, due, 2, "agility", faces="13 9 5").text
    assert "typed in" in level_up(table, due, 2, "willpower", faces="13.9.5").text
    assert all(roll.typed for roll in Roll.objects.all()) and now(due).willpower == 11


def test_the_overlord_undoes_the_latest_level_up_and_the_old_dice_stay(table):
    hero = table.hero(table.ana, progress=5)
    second = levels.level_up(table.ana, hero, 2, "willpower", [13, 9, 5])
    third = levels.level_up(table.ana, hero, 3, "physique", [19, 1, 1])
    with pytest.raises(NotAllowed):
        undo(table.ana, third)
    with pytest.raises(Refused, match="in the way: “Reached Level 3”"):
        undo(table.master, second)
    undo(table.master, third)
    assert (now(hero).level, now(hero).physique, now(hero).max_vitality) == (2, 13, 15)
    levels.level_up(table.ana, hero, 3, "physique", [2, 2, 2])
    feed = table.read(table.ben, "table")
    assert "Physique 13 → 14" in feed and "Physique stays 13" in feed and audit(table.campaign) == []


def test_an_undo_tapped_by_mistake_brings_the_same_level_back(table, due):
    entry = levels.level_up(table.ana, due, 2, "willpower", [13, 9, 5])
    undo(table.master, undo(table.master, entry))
    assert (now(due).level, now(due).willpower, now(due).max_vitality) == (2, 11, 15)
    undoing = undo(table.master, entry)
    levels.level_up(table.ana, due, 2, "physique", [1, 1, 1])
    with pytest.raises(Refused, match="taken again"):
        undo(table.master, undoing)
    assert now(due).willpower == 10 and audit(table.campaign) == []


def test_a_level_that_was_rolled_for_is_not_edited_away(table):
    raised = sheets.edit_sheet(table.master, table.kaylia, {"level": 3, "progress": 4})
    levels.level_up(table.ana, table.kaylia, 4, "physique")
    for lower in (
        lambda: undo(table.master, raised),
        lambda: sheets.edit_sheet(table.master, table.kaylia, {"level": 3}),
    ):
        with pytest.raises(Refused, match=r"Reached Level 4|Undo that level-up first"):
            lower()
    assert now(table.kaylia).level == 4
