from fractions import Fraction
from itertools import product

import pytest

from characters.games.solar_blades import rules
from characters.games.solar_blades.rules import d20, sheet
from characters.games.solar_blades.rules.archetypes import BOOK_ARCHETYPES

KAYLIA = {"physique": 13, "agility": 8, "intellect": 14, "willpower": 10}
LETTERS = {"critical": "*", "success": "=", "near_miss": "x", "failure": ".", "fumble": "!"}


def strip(judge, score, modifier):
    return "".join(LETTERS[judge(face, score, modifier)] for face in range(1, 21))


def scripted(*faces):
    waiting = list(faces)
    return lambda sides: waiting.pop(0)


@pytest.mark.parametrize(
    ("score", "difficulty", "faces"),
    [
        (13, 0, "============*......!"),
        (13, 2, "xx==========*......!"),
        (14, 3, "xxx==========*.....!"),
        (4, 5, "xxxx...............!"),
        (5, 5, "xxxxx..............!"),
        (1, 0, "*..................!"),
        (20, 0, "===================!"),
        (25, 19, "xxxxxxxxxxxxxxxxxxx!"),
    ],
)
def test_every_face_of_a_test(score, difficulty, faces):
    assert strip(rules.outcome, score, difficulty) == faces


def test_a_test_passes_exactly_between_difficulty_and_score():
    for score, difficulty, face in product(range(1, 23), range(23), range(1, 21)):
        passed = rules.outcome(face, score, difficulty) in ("critical", "success")
        assert passed == (difficulty < face <= min(score, 19))


@pytest.mark.parametrize(
    ("faces", "best", "worst"),
    [
        ((2, 9), 9, 2),
        ((5, 12), 12, 5),
        ((9, 17), 9, 17),
        ((12, 13), 13, 12),
        ((1, 2), 2, 1),
        ((15, 19), 15, 19),
        ((20, 19), 19, 20),
        ((1, 14), 1, 14),
    ],
)
def test_the_best_and_the_worst_of_two_dice(faces, best, worst):
    for pair in (faces, faces[::-1]):
        assert (rules.best_face(pair, 13, 2), rules.worst_face(pair, 13, 2)) == (best, worst)


@pytest.mark.parametrize(
    ("score", "difficulty", "percents"),
    [(13, 2, ("55", "79.75", "30.25")), (8, 2, ("30", "51", "9")), (10, 0, ("50", "75", "25")), (4, 5, ("0",) * 3)],
)
def test_exact_odds(score, difficulty, percents):
    found = [d20.chance(score, difficulty, mode) * 100 for mode in ("plain", "positive", "negative")]
    assert found == [Fraction(each) for each in percents]


def test_dice_cancel_and_do_not_stack():
    assert d20.net_mode("positive", "negative", "positive") == "plain"
    assert d20.net_mode("plain", "negative", "negative") == "negative"


def test_an_opponent_must_roll_above_the_attribute():
    assert [rules.powerful_opponent(hit_dice, 1) for hit_dice in (0, 1, 3, 5)] == [0, 0, 2, 4]
    assert strip(d20.opposed_outcome, 13, 4) == "!........==========*"
    assert strip(d20.opposed_outcome, 3, 9) == "!==================*"
    for pair in product(range(1, 21), repeat=2):
        assert d20.counting_face(d20.opposed_outcome, pair, 13, 4, "positive") == max(pair)
        assert d20.counting_face(d20.opposed_outcome, pair, 13, 4, "negative") == min(pair)


def test_an_opponent_on_its_own_has_no_critical_or_fumble():
    assert strip(d20.unopposed_outcome, d20.unopposed_score(3), 0) == "=============......."
    assert strip(d20.unopposed_outcome, d20.unopposed_score(10), 1) == "x==================="


def test_adventures_for_each_level():
    assert [rules.adventures_to_reach(level) for level in range(2, 13)] == [2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 18]
    assert [rules.adventures_in_all(level) for level in range(1, 13)] == [0, 2, 5, 9, 14, 20, 28, 38, 50, 64, 80, 98]


@pytest.mark.parametrize(
    ("scores", "chosen", "faces", "changed"),
    [
        (KAYLIA, "willpower", (13, 9, 5), {"willpower": 11, "agility": 9}),
        (KAYLIA, "willpower", (10, 8, 14), {}),
        (KAYLIA, "agility", (9, 20), {"agility": 9, "intellect": 15}),
        (KAYLIA, "agility", (8, 9, 1), {"agility": 9}),
        (KAYLIA | {"physique": 18, "agility": 19, "intellect": 17}, "physique", (18,), {"intellect": 18}),
    ],
)
def test_improvement_rolls(scores, chosen, faces, changed):
    result = rules.improve(scores, "smart", chosen, scripted(*faces))
    assert result.scores == scores | changed
    assert tuple(made.face for made in result.rolls) == faces


@pytest.mark.parametrize("chosen", ["physique", "agility"])
def test_the_chance_to_rise_agrees_with_every_possible_level_up(chosen):
    results = [rules.improve(KAYLIA, "smart", chosen, scripted(*three)) for three in product(range(1, 21), repeat=3)]
    for attribute, score in KAYLIA.items():
        risen = Fraction(sum(result.scores[attribute] > score for result in results), len(results))
        assert rules.chance_to_rise(attribute, score, "smart", chosen) == risen


def test_the_smaller_rules():
    assert [sheet.offered_vitality(13, archetype, 2) for archetype in ("smart", "tough")] == [15, 17]
    assert [sheet.agility_in_armour(15, armour) for armour in range(4)] == [15, 15, 13, 13]
    assert [sheet.power_cost(power_level, 2) for power_level in (1, 2, 5)] == [0, 0, 3]
    assert [sheet.d6_chance(2, modifier) for modifier in (-1, 0, 2)] == [Fraction(1, 2), Fraction(1, 3), 0]
    assert sheet.repair_difficulty(5) == 2


def test_special_abilities_follow_the_level():
    assert [each.uses for each in BOOK_ARCHETYPES["nimble"].abilities_at(3)] == [3, 0, 3, 0]
    assert [BOOK_ARCHETYPES["nimble"].abilities_at(level)[3].figure[0] for level in (1, 2, 3, 5)] == [
        "1",
        "1",
        "2",
        "3",
    ]
    assert "5 powers" in BOOK_ARCHETYPES["gifted"].abilities_at(3)[1].figure
