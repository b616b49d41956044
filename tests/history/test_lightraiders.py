import pytest

from characters.games.lightraiders.services import checks, maturity
from characters.training.services import xp
from rolls.services import corrections
from starledger.recap.recaps import Recap
from tests.history.support import all_that_ana_can_see, get, rows_of, words_of
from tests.support.cast import now
from tests.support.raiders import FAIL, PASS, PilotTable, RaiderTable
from tests.support.ready_made import ready_made


@pytest.fixture
def table(db):
    return ready_made(RaiderTable)


def gains(seat, session):
    return [gain for each in Recap(now(seat), session).growth for gain in each.gains]


def test_the_recap_adds_up_xp_and_names_new_steps_and_strengths(table):
    table.configure(units_per_point=5)
    session = table.start()
    table.award(table.rating().xp_per_step)
    table.award(2)
    xp.set_counting(table.master, table.award(3), False)
    maturity.award(table.master, [table.tamsin], "GO", 3)
    maturity.award(table.master, [table.tamsin], "GO", 3)
    total = table.rating().xp_per_step + 2

    rise, step, earned, units = gains(table.ana, session)
    assert rise[0].startswith("Goodness rises to 10") and "Goodness 9 → 10" in rise[1]
    assert step == (f"Water Movement rises to {table.rating().reads}", "")
    assert earned == (f"+{total} XP", f"Water Movement {total}")
    assert units == ("+6 Maturity Units", "Goodness 6")
    # The table hears of a step, but XP is a matter for the sheet.
    assert step in gains(table.ben, session) and earned not in gains(table.ben, session)


def test_a_blind_check_earns_nothing_in_any_record_until_it_is_revealed(table):
    session = table.start()
    table.check(FAIL)
    before = all_that_ana_can_see(table, session, table.tamsin)
    blind = table.check(PASS, audience="blind")
    assert all_that_ana_can_see(table, session, table.tamsin) == before
    corrections.reveal(table.master, blind)
    assert gains(table.ana, session) == [("+1 XP", "Water Movement 1")]


def test_checks_with_no_number_from_the_grid_have_no_odds(table):
    table.configure(house_grid=False)
    table.check()
    checks.rule(table.master, table.check(), True)
    page = get(table, table.ana, "statistics")
    assert page.context["luck"] is None and "2 rolls 1 of 1 passed" in words_of(page)
    rows = rows_of(get(table, table.ana, "history_csv"))
    assert [(row["Outcome"], row["Chance"]) for row in rows] == [("Waiting", ""), ("Success", "")]


def test_both_dice_of_an_attack_are_kept(table):
    table.attack("HTH", 7, 2)
    assert rows_of(get(table, table.ana, "history_csv"))[0]["Faces"] == "7 2"
    assert [die.sides for die in get(table, table.ana, "statistics").context["dice"]] == [8, 10]


@pytest.mark.parametrize(("make", "code"), [(RaiderTable, "WM"), (PilotTable, "PILOT")])
def test_a_printed_sheet_has_what_is_being_learned(db, make, code):
    table = make()
    table.award(3, code)
    rating = table.rating(code)
    printed = words_of(get(table, table.ana, "printed_sheet", table.learner))
    assert f"{rating} 3/{rating.xp_per_step} XP {rating.reads}" in printed
