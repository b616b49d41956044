from collections import Counter
from fractions import Fraction

import pytest

from characters.games.lightraiders import rules
from characters.games.lightraiders.rules import Direction, Evidence, Target
from characters.training.formulas import FormulaSet
from characters.training.rules import rating_in_play, train

FORMULAS = FormulaSet({rating.code: rating.formula for rating in rules.DEFAULT_RATINGS}, rules.CORE_SCORES)
WORKED = {"LO": 7, "JO": 6, "PE": 7, "PA": 4, "KI": 3, "GO": 9, "FA": 8, "GE": 7, "SC": 8, "ST": 9, "AG": 4}


def test_the_worked_character_before_and_after_two_strengths_rise():
    now, later = FORMULAS.ratings(WORKED), FORMULAS.ratings(WORKED | {"GO": 10, "SC": 9})
    following = ["PV", "CO", "SB", "HE", "MC", "TL", "HTH", "SLING", "SWORD"]
    assert [now[code] for code in following] == [29, 7, 6, 7, 4, 6, 6, 7, 5]
    assert [later[code] for code in following] == [30, 8, 7, 8, 4, 6, 7, 7, 6]

    learned = {"WM": train(1, 0, now["WM"], 200)[0], "SPEAR": 1}
    for ratings, sheet in [(now, [(6, 6), (1, 6)]), (later, [(6, 7), (1, 7)])]:
        assert [(rating_in_play(learned[code], ratings[code]), ratings[code]) for code in learned] == sheet


def test_the_default_list_is_complete():
    kinds = Counter(rating.kind for rating in rules.DEFAULT_RATINGS)
    assert kinds == {"vitality": 1, "common": 12, "armor": 5, "optional": 11, "weapon": 14}
    evidence = Counter(rules.evidence_for(rating.code) for rating in rules.DEFAULT_RATINGS)
    assert evidence == {Evidence.AGREED: 10, Evidence.SINGLE: 30, Evidence.CONFLICTING: 3}


def test_only_the_damage_that_we_know_is_filled_in():
    damage = {rating.name: rating.damage for rating in rules.DEFAULT_RATINGS if rating.damage}
    assert damage == {"Hand-to-Hand": "1d5", "Sling": "1d5"}


@pytest.mark.parametrize("score", [1, 10])
def test_every_default_but_vitality_is_an_average(score):
    ratings = FORMULAS.ratings(dict.fromkeys(rules.CORE_SCORES, score))
    assert {code for code, rating in ratings.items() if rating != score} == {"PV"}


def test_creation_rolls_eleven_d10s():
    faces = list(WORKED.values())
    assert rules.starting_scores(lambda sides: faces.pop(0) if sides == 10 else 0) == WORKED | {"SS": 1}


def test_units_only_add_up_until_the_rate_is_known():
    assert rules.grow(4, 20, 5, None) == (4, 25)
    assert rules.grow(4, 20, 5, 10) == (6, 5)


@pytest.mark.parametrize(
    ("target", "passing"),
    [
        (Target(45, Direction.AT_OR_UNDER), range(1, 46)),
        (Target(45, Direction.AT_OR_OVER), range(45, 101)),
        (Target(15, Direction.AT_OR_OVER, sides=20), range(15, 21)),
        (Target(0, Direction.AT_OR_UNDER), []),
    ],
)
def test_a_check_passes_at_its_target_and_beyond(target, passing):
    assert list(filter(target.passes, range(1, target.sides + 1))) == list(passing)
    assert target.chance == Fraction(len(passing), target.sides)


@pytest.mark.parametrize(
    ("rating", "dl", "percent"), [(5, 5, 50), (6, 4, 70), (1, 5, 10), (1, 6, 5), (9, 5, 90), (10, 5, 95)]
)
def test_the_house_grid(rating, dl, percent):
    assert rules.house_target(rating, dl).chance == Fraction(percent, 100)


@pytest.mark.parametrize(("face", "hits", "holds"), [(3, False, False), (4, False, True), (5, True, True)])
def test_the_attacker_needs_the_higher_total(face, hits, holds):
    assert rules.attack_hits(face, 6, 7, 3) is hits
    assert rules.defence_holds(face, 6, 7, 3) is holds


@pytest.mark.parametrize(
    ("rating", "battle_ability", "hits", "holds"),
    [(5, 5, 44, 52), (1, 9, 1, 3), (1, 11, 0, 0), (9, 1, 80, 80)],
)
def test_combat_odds_out_of_eighty_throws(rating, battle_ability, hits, holds):
    assert rules.attack_chance(rating, battle_ability) == Fraction(hits, 80)
    assert rules.defence_chance(rating, battle_ability) == Fraction(holds, 80)
