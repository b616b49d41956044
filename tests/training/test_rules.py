import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.training.rules import points_at_potential, rating_in_play, train


@pytest.mark.parametrize(
    ("before", "points", "after"),
    [
        ((1, 0, 6), 19, (1, 19)),
        ((1, 19, 6), 1, (2, 0)),
        ((1, 19, 6), 3, (2, 2)),
        ((5, 19, 6), 5, (6, 0)),
        ((6, 0, 6), 40, (6, 0)),
        ((6, 0, 7), 20, (7, 0)),
    ],
)
def test_training(before, points, after):
    assert train(*before, points) == after


def test_xp_earned_at_the_potential_is_not_banked():
    rating, xp = train(1, 0, 6, 500)
    assert train(rating, xp, 7, 19) == (6, 19)


def test_a_fallen_potential_caps_the_rating_but_forgets_nothing():
    rating, xp = train(5, 12, 3, 40)
    assert (rating, xp) == (5, 12)
    assert (rating_in_play(rating, 3), rating_in_play(rating, 6)) == (3, 5)


def test_negative_points_are_refused():
    with pytest.raises(ValueError, match="replaying"):
        train(2, 0, 6, -1)


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(1, 8), st.integers(1, 8), st.integers(0, 200), st.integers(1, 25), st.data())
def test_an_award_equals_its_points_earned_one_by_one(rating, potential, points, step, data):
    before = (rating, data.draw(st.integers(0, step - 1)), potential)
    xp, lost = before[1], 0
    for _ in range(points):
        if rating >= potential:
            lost += 1
        elif xp + 1 == step:
            rating, xp = rating + 1, 0
        else:
            xp += 1
    assert train(*before, points, step) == (rating, xp)
    assert points_at_potential(*before, points, step) == lost


def test_the_point_that_brings_a_step_counts_after_the_step_was_shortened():
    assert (train(5, 19, 6, 3, 5), points_at_potential(5, 19, 6, 3, 5)) == ((6, 0), 2)
