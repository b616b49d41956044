"""Corrections that people really make in Lightraiders, each with the value that it must give."""

from dataclasses import replace

import pytest

from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.feed.undo import InTheWay, undo
from characters.adventures.services import adventures
from characters.games.lightraiders.models import GridCell
from characters.games.lightraiders.services import grid, maturity
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from characters.training.models import Award, Settings
from characters.training.ratings import AbilityList
from characters.training.rules import Definition, Kind
from characters.training.services import lists, skills, weapons, xp
from rolls.requests import services as requests
from rolls.requests.models import Request
from rolls.services import corrections
from starledger.recap.recap_text import loot_text
from starledger.recap.recaps import Recap
from tests.support.cast import now
from tests.support.forms import form_on
from tests.support.raiders import ORIGINALS, RaiderTable
from tests.support.ready_made import ready_made


@pytest.fixture
def table(db):
    made = ready_made(RaiderTable)
    yield made
    assert audit(made.campaign) == []


@pytest.fixture
def book(table):
    table.configure(house_grid=False)
    return table


def divide_vitality_by(table, divisor):
    old = AbilityList(table.campaign).definitions["PV"]
    return lists.revise(table.master, lists.Revision([replace(old, formula=old.formula.replace("2", str(divisor)))]))


def vitality(raider):
    return now(raider).vitality, now(raider).max_vitality


def is_settled(table):
    return weapons.has_packed(table.tamsin, weapons.running_adventure(table.campaign))


def test_undoing_a_formula_gives_back_the_same_wounds(table):
    sheets.damage(table.ana, table.tamsin, 24)
    undo(table.master, divide_vitality_by(table, 9))
    assert vitality(table.tamsin) == (5, 29)


def test_what_came_after_an_undone_formula_follows_the_old_one(table):
    changed = divide_vitality_by(table, 9)
    sheets.edit_sheet(table.master, table.tamsin, {"love": 10})
    sheets.damage(table.ana, table.tamsin, 20)
    newcomer = table.raider(table.ben, "Isolde")
    undoing = undo(table.master, changed)
    assert (vitality(table.tamsin), vitality(newcomer)) == ((11, 31), (29, 29))
    undo(table.master, undoing)
    assert (vitality(table.tamsin), vitality(newcomer)) == ((0, 6), (6, 6))


def test_a_raise_by_hand_is_in_the_way_of_undoing_what_paid_for_it(table):
    awarded = maturity.award(table.master, [table.tamsin], "ST", 12)
    raised = maturity.raise_by_hand(table.master, table.tamsin, "ST", 12)
    with pytest.raises(InTheWay, match="Raised by hand") as refusal:
        undo(table.master, awarded)
    assert refusal.value.entry == raised


def test_an_award_before_a_typed_score_does_not_move_it(table):
    table.configure(xp_per_point=10)
    awarded = maturity.award(table.master, [table.tamsin], "ST", 25)
    sheets.edit_sheet(table.master, table.tamsin, {"strength": 1})
    undoing = undo(table.master, awarded)
    assert (now(table.tamsin).strength, now(table.tamsin).strength_units) == (1, 0)
    undo(table.master, undoing)
    assert (now(table.tamsin).strength, now(table.tamsin).strength_units) == (1, 5)


def test_a_rise_leaves_the_recap_with_the_earlier_award_that_it_needed(table):
    table.configure(units_per_point=10)
    session, first = table.start(), maturity.award(table.master, [table.tamsin], "GO", 6)
    maturity.award(table.master, [table.tamsin], "GO", 6)
    undo(table.master, first)
    assert Recap(table.ana, session).growth[0].gains == [("+6 Maturity Units", "Goodness 6")]


def test_xp_is_not_banked_under_a_potential_that_was_undone(table):
    table.award(100)
    raised = sheets.edit_sheet(table.master, table.tamsin, {"goodness": 10, "self_control": 9})
    award = table.award(20)
    undo(table.master, raised)
    sheets.edit_sheet(table.master, table.tamsin, {"goodness": 10, "self_control": 9})
    assert (table.standing(), now(award).at_potential) == (("6 of 7", 0), 20)


def test_a_redone_pick_is_settled(table):
    table.start()
    undoing = undo(table.master, weapons.pack(table.ana, table.tamsin, ["SPEAR"]))
    assert not is_settled(table)
    undo(table.master, undoing)
    assert is_settled(table)


def test_undoing_an_earlier_missions_pick_leaves_the_present_one_settled(table):
    table.start()
    earlier = weapons.pack(table.ana, table.tamsin, ["SPEAR"])
    session = table.campaign.running_session
    adventures.close(table.master, session.adventure, session, adventures.Verdict("complete"))
    table.start()
    weapons.pack(table.ana, table.tamsin, ["SWORD"])
    undo(table.master, earlier)
    assert is_settled(table) and table.rating("SWORD").can_attack and not table.rating("SPEAR").can_attack


def test_a_void_attack_no_longer_settles_the_weapons(table):
    table.start()
    corrections.set_void(table.master, table.attack("SLING"), True)
    assert not is_settled(table)


def test_an_approved_claim_waits_again(table):
    award = Award.objects.get(claim=xp.claim(table.ana, table.tamsin, "WM", 5, "practice"))
    undoing = undo(table.master, xp.answer_claims(table.master, [award], True))
    assert now(award).is_waiting and table.standing() == ("1 of 6", 0)
    xp.answer_claims(table.master, [award], True)
    with pytest.raises(Refused, match="granted again"):
        undo(table.master, undoing)
    assert table.standing() == ("1 of 6", 5)


def test_an_original_that_was_replaced_cannot_come_back_as_a_fourth(table):
    removed = lists.revise(table.master, lists.Revision(drop=["TL"]))
    skills.choose_originals(table.ana, table.tamsin, [*set(ORIGINALS) - {"TL"}, "CA"])
    with pytest.raises(InTheWay, match="Originals"):
        undo(table.master, removed)


def test_a_found_weapon_that_was_undone_and_redone_is_loot(table):
    session = table.start()
    undo(table.master, undo(table.master, weapons.find(table.ana, table.tamsin, "SPEAR")))
    assert list(map(loot_text, Recap(table.ben, session).loot)) == ["Spear"]


def test_a_player_finds_neither_their_own_weapon_nor_an_armoury(table):
    table.start()
    weapons.pack(table.ana, table.tamsin, ["SLING"])
    with pytest.raises(Refused, match="Ask the Adventure Master"):
        weapons.find(table.ana, table.tamsin, "SWORD")
    weapons.find(table.ana, table.tamsin, "SPEAR")
    with pytest.raises(Refused, match="Ask the Adventure Master"):
        weapons.find(table.ana, table.tamsin, "FLAIL")
    weapons.find(table.master, table.tamsin, "SWORD")
    assert table.rating("SWORD").can_attack


def test_a_lower_limit_grants_no_exception(table):
    Settings.objects.update(weapons_carried=1)
    table.start()
    with pytest.raises(Refused, match="Pick the weapons"):
        table.attack("SLING")
    with pytest.raises(Refused, match="at most 1"):
        weapons.pack(table.ana, table.tamsin, ["SLING", "SWORD"])


def test_an_ability_cannot_take_the_name_of_a_strength(table):
    with pytest.raises(Refused, match="name of a core score"):
        lists.revise(table.master, lists.Revision([Definition("LV", "love", Kind.COMMON, "LO / 2")]))


def test_undoing_the_first_number_takes_back_the_direction_and_the_verdict(book):
    check = book.check(40)
    entered = grid.enter_number(book.master, check, 50, "under")
    undoing = undo(book.master, entered)
    assert (book.campaign.lightraiders.direction, GridCell.objects.count(), now(check.roll).outcome) == (
        "",
        0,
        "waiting",
    )
    undo(book.master, undoing)
    assert (book.campaign.lightraiders.direction, now(check.roll).outcome) == ("under", "success")


def test_a_check_that_was_void_while_its_cell_was_filled_gets_its_verdict(book):
    check = book.check(40)
    corrections.set_void(book.master, check, True)
    grid.fill(book.master, {(1, 1): 50}, "under")
    corrections.set_void(book.master, check, False)
    assert now(check.roll).outcome == "success"


def test_a_corrected_cell_offers_to_judge_its_other_checks_again(book):
    first, second = book.check(40), book.check(45)
    grid.enter_number(book.master, first, 50, "under")
    corrected = grid.enter_number(book.master, first, 30)
    assert [now(each.roll).outcome for each in (first, second)] == ["failure", "success"]
    assert "Judge 1 other check again" in book.read(book.master, "table")
    book.post(book.master, "lightraiders:judge_again", corrected)
    assert now(second.roll).outcome == "failure" and "other check" not in book.read(book.master, "table")


def test_an_unasked_check_that_waits_refreshes_the_game_masters_page(book):
    check = book.check()
    assert Entry.objects.filter(id__gt=check.pk, kind="signal", audience="masters").exists()


def test_asking_with_a_hidden_dl_fills_the_cells_that_it_needs(book):
    asked = {"code": "WM", "difficulty": 4, "difficulty_hidden": "on", "asked": [book.tamsin.key, book.corwin.key]}
    dialog = book.post(book.master, "lightraiders:ask", **asked).text
    assert "Rating 1 against DL 4" in dialog and "Rating 6 against DL 4" in dialog and not Request.objects.exists()
    book.post(
        book.master,
        "lightraiders:ask",
        **form_on(dialog) | {"rating_1_dl_4": 20, "rating_6_dl_4": 70, "direction": "under"},
    )
    answered = requests.answer(book.ana, Request.objects.get(difficulty_hidden=True), book.tamsin, [21])
    assert answered.roll.outcome == "failure"
    assert "Success Grid" not in book.read(book.ana, "entry", answered).split("<article")[1].split("</article")[0]
    assert list(GridCell.objects.values_list("secret", flat=True)) == [True, True]


def test_a_claim_that_was_approved_undone_and_declined_is_approved_after_all(table):
    award = Award.objects.get(claim=xp.claim(table.ana, table.tamsin, "WM", 5, "practice"))
    undo(table.master, xp.answer_claims(table.master, [award], True))
    xp.answer_claims(table.master, [award], False)
    xp.set_counting(table.master, award, True)
    assert table.standing() == ("1 of 6", 5)


def test_a_redone_pick_says_that_a_later_one_stays(table):
    undoing = undo(table.master, weapons.pack(table.ana, table.tamsin, ["SPEAR"]))
    weapons.pack(table.ana, table.tamsin, ["DAGGER"])
    assert "Spear stays as it was chosen since" in table.read(table.ana, "entry", undo(table.master, undoing))
