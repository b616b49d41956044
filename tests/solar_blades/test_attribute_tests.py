import pytest

from campaign.models import Campaign
from characters.sheets import services as sheets
from rolls.models import Roll


def tap(table, seat=None, **data):
    return table.post(seat or table.ana, "solar_blades:test", table.kaylia, **{"attribute": "physique"} | data)


def test_one_tap_rolls_judges_and_shows(table, faces):
    faces(2)
    card = tap(table, difficulty=2).text
    roll = Roll.objects.get()
    assert (roll.face, roll.score, roll.outcome, roll.chance) == (2, 13, "near_miss", 0.55)
    assert "Near miss" in card and "55%" in card and "Faces 3 to 13 succeed" in card
    assert "Near miss" in table.read(table.ben, "table")


def test_powerful_opponent_adds_to_the_difficulty(table):
    assert "Powerful Opponent 2 + 1" in tap(table, difficulty=1, hit_dice=3).text
    assert Roll.objects.get().difficulty == 3


def test_the_overlords_roll_for_a_character_says_so(table):
    assert "rolled by Olga" in tap(table, table.master).text


def test_nothing_sent_decides_a_face_but_real_dice(table, faces):
    faces(17)
    tap(table, face=13, total=13, score=20, outcome="critical", dice="[[20, 13, false]]")
    assert (Roll.objects.get().face, Roll.objects.get().outcome) == (17, "failure")


def test_real_dice_are_judged_and_marked(table):
    card = tap(table, mode="positive", faces=["17", "13"]).text
    assert "Critical" in card and "typed in" in card


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"faces": "21"}, "1 to 20"),
        ({"faces": "0"}, "1 to 20"),
        ({"faces": "twelve"}, "as numbers"),
        ({"faces": "3, 4"}, "takes 1 die"),
        ({"faces": "3", "mode": "negative"}, "one more d20"),
        ({"difficulty": "-1"}, "Difficulty"),
        ({"attribute": "vitality"}, "valid choice"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_logged(table, data, message):
    response = tap(table, **data)
    assert response.status_code == 422 and message in response.text
    assert not Roll.objects.exists()


def test_the_overlord_can_switch_real_dice_off(table):
    Campaign.objects.update(real_dice=False)
    assert "switched real dice off" in tap(table, faces="13").text
    assert "Real dice" not in table.read(table.ana, "sheet", table.kaylia)


def test_a_retry_gets_the_same_dice_and_a_second_tap_rolls_again(table):
    first, retry = tap(table, tap="one"), tap(table, tap="one")
    assert first.text == retry.text and Roll.objects.count() == 1
    tap(table, tap="two")
    assert Roll.objects.count() == 2


def test_repeat_keeps_the_terms_and_uses_the_present_score(table):
    first = table.test(difficulty=1, hit_dice=3, mode="positive", typed=[5, 6])
    sheets.edit_sheet(table.ana, table.kaylia, {"physique": 14})
    table.post(table.ana, "repeat", first)
    again = Roll.objects.latest("pk")
    assert (again.score, again.difficulty, again.mode, again.typed) == (14, 3, "positive", False)


def test_a_concept_and_a_hindrance_cancel(table):
    tap(table, concept="on")
    tap(table, concept="on", hindered="on")
    assert [roll.mode for roll in Roll.objects.order_by("pk")] == ["positive", "plain"]


@pytest.mark.parametrize(("face", "verdict"), [(9, "Failure"), (10, "Success"), (1, "Fumble"), (20, "Critical")])
def test_an_opponent_against_a_character(table, faces, face, verdict):
    faces(face)
    data = {"name": "Hulk", "hit_dice": 5, "target": table.kaylia.key, "attribute": "physique"}
    assert verdict in table.post(table.master, "solar_blades:opponent_roll", **data).text


def test_an_opponent_on_its_own(table, faces):
    faces(13)
    table.post(table.master, "solar_blades:opponent_roll", hit_dice=3, attribute="physique")
    roll = Roll.objects.get()
    assert (roll.score, roll.outcome, roll.chance) == (13, "success", 0.65)


def test_too_many_actions_get_a_clear_refusal(table, settings, monkeypatch):
    settings.ACTIONS_PER_MINUTE = 3
    monkeypatch.setattr("campaign.acts.time.time", lambda: 60.0)
    assert [tap(table).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert tap(table, table.master).status_code == 200
    monkeypatch.setattr("campaign.acts.time.time", lambda: 120.0)
    assert tap(table).status_code == 200


@pytest.mark.parametrize("rolls_since", [1, 10])
def test_the_sheet_opens_on_its_own_last_roll(table, rolls_since):
    table.test()
    last = table.test("agility")
    for _ in range(rolls_since):
        table.test(hero=table.brakka)
    verdict = table.read(table.ana, "enter").split('id="verdict"')[1].split("</article>")[0]
    assert last.key in verdict
