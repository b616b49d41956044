import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.acts import Act
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.feed.undo import undo
from characters.adventures.services import periods
from characters.games.lightraiders.models import Raider, WordRune
from characters.games.lightraiders.services import maturity, runes
from characters.gear import services as holdings
from characters.sheets import services as sheets
from characters.training.services import weapons
from tests.support.cast import now

SHOWN = ["PV", "CO", "SB", "HE", "MC", "TL", "HTH", "SLING", "SWORD", "WM", "SPEAR"]


def goodness(table):
    return now(table.tamsin).goodness, now(table.tamsin).goodness_units


def units(table, amount):
    return maturity.award(table.master, [table.tamsin], "GO", amount)


def test_the_worked_character(table):
    table.start()
    table.award(100)
    weapons.find(table.ana, table.tamsin, "SPEAR")
    assert [table.rating(code).reads for code in SHOWN] == [
        *["29", "7", "6", "7", "4", "6", "6", "7", "5"],
        "6 of 6",
        "1 of 6",
    ]
    entry = sheets.edit_sheet(table.master, table.tamsin, {"goodness": 10, "self_control": 9})
    assert [table.rating(code).reads for code in SHOWN] == [
        *["30", "8", "7", "8", "4", "6", "7", "7", "6"],
        "6 of 7",
        "1 of 7",
    ]
    assert (now(table.tamsin).vitality, now(table.tamsin).max_vitality) == (30, 30)
    rose, opened = table.read(table.ana, "entry", entry).split("Rose with it")[1].split("Potentials opened")[:2]
    assert "Courage 7 → 8" in rose and "Sword 5 → 6" in rose and "Sling" not in rose
    assert "Water Movement 6 of 6 → 6 of 7" in opened
    assert "6 of 7" not in table.read(table.ben, "entry", entry)
    undo(table.master, entry)
    assert (table.rating("CO").reads, now(table.tamsin).max_vitality) == ("7", 29)


def test_a_rating_shows_its_formula_with_the_characters_numbers(table):
    assert "(7 + 6 + 9 + 8 + 8) ÷ 5 = 7.6, rounded down to 7" in table.read(table.ana, "rating", table.tamsin, "CO")


def test_without_a_rate_units_add_up_and_a_point_is_bought_by_hand(table):
    units(table, 120)
    assert goodness(table) == (9, 120)
    with pytest.raises(Refused, match="only 120 Maturity Units"):
        maturity.raise_by_hand(table.master, table.tamsin, "GO", 121)
    bought = maturity.raise_by_hand(table.master, table.tamsin, "GO", 100)
    assert goodness(table) == (10, 20)
    undo(table.master, bought)
    assert goodness(table) == (9, 120)


def test_entering_the_rate_turns_waiting_units_into_points(table):
    units(table, 25)
    maturity.award(table.master, [table.tamsin], "ST", 25)
    form = {"name": "Dawn Road", "time_zone": "UTC", "check_die": 100, "enabled": "on", "xp_per_step": 20}
    form |= {"starting_rating": 1, "original_abilities": 3, "original_weapons": 3, "weapons_carried": 3}
    table.post(table.master, "settings", units_per_point=10, **form)
    assert goodness(table) == (11, 5)
    assert (now(table.tamsin).strength, now(table.tamsin).strength_units) == (9, 25)


def test_undoing_an_earlier_award_takes_back_the_point_that_it_helped_to_earn(table):
    table.configure(units_per_point=10)
    first, second = units(table, 8), units(table, 5)
    assert goodness(table) == (10, 3)
    assert second.text == "Goodness rises to 10. +5 Maturity Units for Goodness"
    undo(table.master, first)
    assert (goodness(table), now(table.tamsin).max_vitality) == ((9, 5), 29)


def test_a_wordrune_is_used_once_a_day(table):
    holdings.add(table.ana, table.tamsin, WordRune, {"name": "Lamp", "reference": "Psalm 119:105"})
    rune = WordRune.objects.get()
    assert runes.recite(table.ana, rune).text == "Recited Lamp (Psalm 119:105)"
    with pytest.raises(Refused, match="used today"):
        runes.recite(table.ana, rune)
    periods.new_day(table.master)
    assert not now(rune).used


def test_the_adventure_master_runs_a_character_for_a_player_with_no_device(table):
    bram = table.raider(table.master, "Bram")
    sheets.hand_over(table.master, bram, None, played_by="Sam")
    table.start()
    table.post(table.master, "lightraiders:check", bram, code="WM", faces=1)
    assert table.standing(who=bram) == ("1 of 6", 1)
    assert "for Sam" in table.read(table.master, "sheet", bram)


def test_no_page_says_overlord(table):
    table.play(table.tamsin)
    table.check()
    pages = [(name,) for name in ("table", "rules", "menu", "adventures", "ability_list", "lightraiders:grid")]
    pages += [(name, table.tamsin) for name in ("sheet", "gear", "progress")]
    assert not [page for page in pages for seat in (table.master, table.ana) if "Overlord" in table.read(seat, *page)]


def test_the_rules_page_lists_settings_and_what_was_not_checked(table):
    page = table.read(table.ana, "rules")
    assert "<dt>XP per step</dt><dd>20</dd>" in page and "Not checked against the book" in page
    assert "Sources conflict:</strong> Physical Vitality, Solo Battle, Hand-to-Hand" in page


@pytest.mark.parametrize("page", ["sheet", "table"])
def test_more_xp_costs_a_page_no_more_queries(table, page):
    def queries_after_more_play():
        for code in ("WM", "TE"):
            table.check(code=code)
            table.award(1, code)
            table.check(code=code)
        with CaptureQueriesContext(connection) as queries:
            table.read(table.master, page, *[table.tamsin] * (page == "sheet"))
        return len(queries)

    queries_after_more_play()
    assert queries_after_more_play() == queries_after_more_play()
    assert Entry.objects.filter(kind="xp_claim").count() == 12


def test_an_undone_award_can_be_redone_in_its_old_place(table):
    table.configure(units_per_point=10)
    first = units(table, 8)
    units(table, 5)
    for _ in range(2):
        undoing = undo(table.master, first)
        assert goodness(table) == (9, 5)
        undo(table.master, undoing)
        assert (goodness(table), now(table.tamsin).max_vitality) == ((10, 3), 30)
    with pytest.raises(Refused, match="undone already"):
        undo(table.master, undoing)


def test_undoing_an_award_counts_the_units_that_a_character_arrived_with(table):
    table.configure(units_per_point=10)
    values = {column: getattr(table.tamsin, column) for column in Raider.stats} | {"goodness_units": 8}
    table.tamsin = Raider()
    sheets.open_sheet(Act.begin(table.ana), table.tamsin, values, None)
    award = units(table, 5)
    assert goodness(table) == (10, 3)
    undo(table.master, award)
    assert goodness(table) == (9, 8)


def test_a_scores_ledger_has_one_line_for_each_entry(table):
    table.configure(units_per_point=10)
    units(table, 13)
    page = table.read(table.ana, "lightraiders:score", table.tamsin, "GO")
    assert page.count("Goodness rises to 10") == 1
    assert "Goodness, Maturity Units 0 → 3 · Goodness 9 → 10" in page
