"""A tile, a row, a sentence and a download count the same rolls."""

from datetime import date

import pytest

from characters.adventures.services import sessions
from characters.combat.services import opponents
from rolls.dice_source import Throw
from rolls.services import corrections, rolling
from tests.history.support import end, get, rows_of, words_of


def attack(table, bot, face):
    return opponents.attack(table.master, bot.attacks.get(), table.kaylia, "plain", Throw("everyone", [face]))


def pages_about(table, seat, session):
    pages = [get(table, seat, name, session=session.key) for name in ("history_totals", "statistics")]
    return [words_of(page) for page in (get(table, seat, "session", session), *pages)]


@pytest.fixture
def evening(table):
    """Kaylia passes four tests with a hidden Difficulty, and fails an open one. A Death Bot hits twice."""
    session, bot = table.start(), table.opponent(rank=9)
    for _ in range(4):
        table.test(difficulty=2, hidden=True, typed=[5])
    table.test(difficulty=1, typed=[15])
    assert all(attack(table, bot, 5).roll.succeeded for _ in range(2))
    corrections.set_void(table.master, attack(table, bot, 5), True)
    rolling.type_line(table.ana, "2d6", "everyone")
    end(table, table.kaylia)
    return session, bot


def test_a_hidden_difficulty_and_an_opponents_hits_leave_one_score_on_every_page(table, evening):
    session, _ = evening
    luck = "Luck counts only the 1 with known odds: 0 passed, where the odds gave 0.6."
    sentence = f"passed 4 of 5 tests. {luck}"
    for words in pages_about(table, table.ana, session):
        assert "9 rolls 4 of 5 passed Not counted as passed or failed: 2 rolls by opponents and 1 voided roll." in words
        assert luck in words
    markdown = get(table, table.ana, "session_markdown", session).text
    assert f"the party {sentence}" in markdown and "Kaylia: passed 4 of 5" in markdown
    recap, _, statistics = pages_about(table, table.ana, session)
    assert f"The party {sentence}" in recap and f"The party {sentence}" in statistics
    assert "Kaylia 4 of 5 Luck −0.6 in the 1 with known odds" in recap
    assert "Physique 4 of 5 Luck −0.6 in the 1 with known odds" in statistics

    rows = rows_of(get(table, table.ana, "history_csv"))
    counted = [row["Outcome"] for row in rows if row["Outcome"] and not (row["Opponent"] or row["Void"])]
    assert (len(rows), counted) == (9, ["Success"] * 4 + ["Failure"])


def test_the_game_masters_luck_has_every_test_of_the_partys_and_no_other(table, evening):
    session, _ = evening
    recap, totals, statistics = pages_about(table, table.master, session)
    assert all("The party passed 4 of 5 tests, where the odds gave 2.8." in words for words in (recap, statistics))
    assert "4 of 5 passed" in totals and "The odds gave 2.8 successes." in totals
    page = get(table, table.master, "statistics").context
    assert (page["points"][-1].tests, [row.name for row in page["by_figure"]]) == (5, ["Kaylia"])


def test_an_opponent_that_is_picked_has_its_own_figures(table, evening):
    _, bot = evening
    for name in ("history_totals", "statistics"):
        words = words_of(get(table, table.master, name, character=bot.key))
        assert "3 rolls 2 of 2 passed Not counted as passed or failed: 1 voided roll." in words
    assert "Death Bot passed 2 of 2 tests" in words


def test_a_recap_lists_the_criticals_that_it_counts(table):
    session, own = table.start(), table.test(typed=[13])
    assert attack(table, table.opponent(), 20).roll.outcome == "critical"
    recap = get(table, table.ana, "session", session).context["recap"]
    assert (recap.tally.critical, [each.roll.entry for each in recap.criticals]) == (1, [own])


def test_sessions_on_one_day_are_told_apart(table):
    first = table.start()
    table.test()
    end(table, table.kaylia)
    second = table.start()
    table.test()
    sessions.add_past(table.master, first.adventure, date(2024, 3, 1), [table.kaylia])
    names = [f"{second}, session 2 of 2", f"{first}, session 1 of 2"]

    assert f"Any {names[0]} {names[1]} Friday 1 March 2024 " in words_of(get(table, table.ana, "history_filters"))
    assert all(name in get(table, table.ana, "history").text for name in names)
    assert f"Remove the filter {names[1]}" in words_of(get(table, table.ana, "statistics", session=first.key))
    assert all(names[0] in get(table, table.ana, page, second).text for page in ("session", "session_markdown"))
    listed = words_of(get(table, table.ana, "sessions"))
    assert f"Session 1 of 2 that day, from {first.started_at:%H:%M}" in listed and listed.count("that day") == 2
