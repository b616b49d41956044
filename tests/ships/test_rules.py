import pytest

from characters.games.solar_blades.rules import piloting_score, vehicle_damage


@pytest.mark.parametrize(
    ("agility", "maneuverability", "armour", "score"),
    [
        (15, 14, "light", 14),
        (15, 14, "medium", 13),
        (18, 18, "none", 18),
        (18, 18, "light", 16),
        (18, 18, "heavy", 10),
        (8, 14, "heavy", 8),
    ],
)
def test_piloting_is_the_lower_of_agility_and_capped_maneuverability(agility, maneuverability, armour, score):
    assert piloting_score(agility, maneuverability, armour) == score


@pytest.mark.parametrize(("larger", "lost"), [(-2, 7), (0, 7), (1, 5), (2, 1), (3, 0)])
def test_reduction_doubles_for_each_scale_that_the_target_is_larger(larger, lost):
    assert vehicle_damage(9, 2, larger) == lost
