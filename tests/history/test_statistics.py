import random
from collections import Counter
from itertools import product
from math import prod

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from rolls.history import probability, statistics
from rolls.history.fairness import Die
from rolls.history.sides import with_sides
from rolls.presenters import rolls_for
from rolls.services import corrections, rolling
from tests.history.support import copies, end, get, words_of


@given(st.lists(st.sampled_from([0, 0.05, 0.3, 0.5, 0.7975, 1]), max_size=8), st.integers(0, 9))
def test_luck_agrees_with_trying_every_way_the_rolls_could_go(chances, successes):
    odds = Counter()
    for passes in product([0, 1], repeat=len(chances)):
        odds[sum(passes)] += prod(p if passed else 1 - p for p, passed in zip(chances, passes, strict=True))
    counted = Counter(chances)
    assert probability.at_least(successes, counted) == pytest.approx(sum(odds[n] for n in odds if n >= successes))
    at_most = sum(odds[n] for n in odds if n <= successes)
    assert probability.at_most(successes, counted) == pytest.approx(at_most, abs=1e-9)


@pytest.mark.parametrize("successes", [230, 250, 260, 275, 290])
def test_past_the_exact_limit_luck_stays_close_to_scipy(successes):
    chances = Counter({0.25: 250, 0.65: 301})
    exact = stats.poisson_binom(list(chances.elements())).sf(successes - 1)
    assert probability.at_least(successes, chances) == pytest.approx(exact, abs=0.002)


@given(st.floats(0, 5000), st.integers(1, 19))
def test_the_chi_square_tail_agrees_with_scipy(statistic, freedom):
    assert probability.chi_square_tail(statistic, freedom) == pytest.approx(stats.chi2.sf(statistic, freedom))


def thrown(generator, sides, throws, weights=None):
    return Die(sides, False, Counter(generator.choices(range(1, sides + 1), weights, k=throws)))


@pytest.mark.parametrize("sides", [2, 6, 20, 37, 100])
def test_the_test_of_a_die_agrees_with_scipy(sides):
    die = thrown(random.Random(sides), sides, 300)
    assert sum(bar.width for bar in die.bars) == sides
    oracle = stats.chisquare([bar.count for bar in die.bars], [300 * bar.width / sides for bar in die.bars])
    assert die.evenness == pytest.approx(oracle.pvalue)


@pytest.mark.parametrize(("sides", "throws"), [(6, 30), (20, 100), (20, 500), (100, 50)])
def test_fair_dice_pass_about_99_times_in_100(sides, throws):
    generator = random.Random(1)
    assert 3 <= sum(thrown(generator, sides, throws).is_suspect for _ in range(1500)) <= 27


@pytest.mark.parametrize(("sides", "weights"), [(20, [1] * 19 + [3]), (6, [2] + [1] * 5), (100, [2] * 50 + [1] * 50)])
def test_loaded_dice_are_caught(sides, weights):
    generator = random.Random(1)
    assert sum(thrown(generator, sides, 600, weights).is_suspect for _ in range(100)) >= 97


def test_successes_are_set_against_each_rolls_own_odds(table):
    table.test(typed=[5])
    table.test("agility", difficulty=2, typed=[2])
    table.test(mode="positive", typed=[13, 20])
    corrections.set_void(table.master, table.test(typed=[1]), True)
    rolling.type_line(table.ana, "2d6", "everyone")
    page = get(table, table.ana, "statistics").context

    assert (page["luck"].tests, page["luck"].passed) == (3, 2)
    assert page["luck"].expected == pytest.approx(0.65 + 0.3 + 0.8775)
    assert [point.surplus for point in page["points"]] == pytest.approx([0.35, 0.05, 0.1725])
    assert [(row.name, row.passed, row.tests) for row in page["by_tested"]] == [
        ("Physique", 2, 2),
        ("Agility", 0, 1),
    ]
    assert (page["tally"].rolls, page["tally"].void, page["tally"].near_miss) == (5, 1, 1)


@pytest.mark.parametrize("who", ["ana", "master"])
def test_the_totals_of_history_agree_with_the_statistics(table, who):
    for face in (13, 5, 2, 14, 20):
        table.test(difficulty=2, typed=[face])
        table.test(difficulty=2, hidden=True, typed=[face])
    corrections.set_void(table.master, table.test(), True)
    totals, figures = (
        vars(get(table, getattr(table, who), name).context["tally"]) for name in ("history_totals", "statistics")
    )
    assert figures == pytest.approx(totals)
    assert (totals["rolls"], totals["with_odds"]) == (11, 10 if who == "master" else 5)


@pytest.mark.parametrize(("tests", "step"), [(99, 1), (100, 2), (333, 4)])
def test_luck_over_time_is_evenly_sampled_and_ends_at_the_last_test(table, monkeypatch, tests, step):
    monkeypatch.setattr(statistics, "BATCH", 70)
    copies(table.test(typed=[5]), tests - 1)
    page = get(table, table.ana, "statistics").context
    assert [point.tests for point in page["points"]] == [*range(step, tests, step), tests]
    assert [point.surplus for point in page["points"]] == pytest.approx([0.35 * each.tests for each in page["points"]])
    assert page["dice"][0].faces == {5: tests}


@pytest.mark.sqlite
@pytest.mark.parametrize("who", ["ana", "master"])
def test_a_campaigns_rolls_are_read_once_and_never_sorted(table, who):
    with CaptureQueriesContext(connection) as made:
        statistics.Survey(with_sides(rolls_for(getattr(table, who))))
    (query,) = made
    plan = connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall()
    assert "entry_by_campaign" in str(plan) and "TEMP B-TREE" not in str(plan)


def test_rolls_picked_by_their_outcome_are_not_called_lucky_or_rigged(table):
    copies(table.test(typed=[5]), 120)
    words = words_of(get(table, table.ana, "statistics", outcome="passed"))
    assert "121 throws" in words and "picked by their outcome" in words
    assert not any(verdict in words for verdict in ("lucky", "luck +", "Suspiciously", "No sign", "odds gave"))
    assert "odds gave" not in get(table, table.ana, "history_totals", outcome="passed").text


def test_every_face_counts_and_typed_dice_are_counted_apart(table, faces):
    faces(3, 9, 3)
    table.test(mode="negative")
    corrections.set_void(table.master, table.test(), True)
    table.test(typed=[20])
    page = get(table, table.ana, "statistics")
    assert [(die.typed, die.faces) for die in page.context["dice"]] == [(False, {3: 2, 9: 1}), (True, {20: 1})]
    assert words_of(page).count("Too few rolls to tell. A sound test needs 100 throws.") == 2


def test_the_page_says_in_words_which_dice_look_loaded(table, faces):
    copies(table.test(typed=[13]), 99)
    faces(*[1, 2, 3, 4, 5, 6] * 5)
    rolling.type_line(table.ana, "30d6", "everyone")
    words = words_of(get(table, table.ana, "statistics"))
    assert "Starledger's d6 30 throws No sign of rigging." in words
    assert "Real d20, typed in 100 throws Suspiciously uneven." in words
    assert "Very lucky" in words and "go this well less than 1 time in 1,000" in words


def test_statistics_for_a_session_an_adventure_and_a_character(table):
    first = table.start()
    table.test()
    end(table)
    table.start()
    table.test(hero=table.brakka)
    end(table)
    table.test()
    scopes = [{}, {"session": first.key}, {"adventure": first.adventure.key}, {"character": table.brakka.key}]
    assert [get(table, table.ana, "statistics", **scope).context["luck"].tests for scope in scopes] == [3, 1, 2, 1]
