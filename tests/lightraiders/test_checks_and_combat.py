import re
from pathlib import Path

import pytest

from campaign.exceptions import Refused
from characters.combat.services import damage, opponents
from characters.games.lightraiders.models import GridCell
from characters.games.lightraiders.services import checks, combat, grid
from characters.sheets import services as sheets
from characters.training.ratings import AbilityList
from characters.training.rules import Definition, Kind
from characters.training.services import lists
from rolls.dice_source import Throw
from rolls.requests import services as requests
from rolls.services import corrections
from tests.support.cast import now


@pytest.fixture
def book(table):
    table.configure(house_grid=False)
    table.start()
    return table


def test_the_house_grid_is_named_on_its_card(table):
    entry = table.check(80, "CO", dl=4)
    assert (entry.roll.outcome, entry.roll.chance) == ("success", 0.8)
    assert "House grid: 80 or under" in table.read(table.ben, "entry", entry)


def test_the_first_number_asks_the_direction_and_settles_all_who_wait_for_it(book):
    first, second, other = book.check(70, dl=3), book.check(69, dl=3), book.check(70, dl=4)
    assert (first.roll.outcome, first.roll.chance, book.rating().xp) == ("waiting", None, 0)
    assert book.post(book.master, "lightraiders:enter_number", first, number=70).status_code == 422
    book.post(book.master, "lightraiders:enter_number", first, number=70, direction="over")
    assert [now(each.roll).outcome for each in (first, second, other)] == ["success", "failure", "waiting"]
    assert book.rating().xp == 1
    assert book.check(99, dl=3).roll.chance == 0.31
    assert "a check passes when" not in book.read(book.master, "lightraiders:enter_number", other)


def test_a_ruling_earns_xp_keeps_no_number_and_can_be_changed(book):
    entry = book.check(50)
    checks.rule(book.master, entry, True)
    assert (book.rating().xp, GridCell.objects.count()) == (1, 0)
    checks.rule(book.master, entry, False)
    assert book.rating().xp == 0


def test_a_verdict_outlives_a_change_of_the_grid_but_not_of_its_dl(book):
    grid.fill(book.master, {(1, 1): 50, (1, 2): 40}, "under")
    entry = book.check(45)
    grid.fill(book.master, {(1, 1): 10})
    corrections.set_void(book.master, entry, True)
    corrections.set_void(book.master, entry, False)
    assert now(entry.roll).outcome == "success"
    for dl, outcome in [(2, "failure"), (3, "waiting")]:
        corrections.amend(book.master, entry, difficulty=dl)
        assert now(entry.roll).outcome == outcome


def test_each_die_has_a_grid_of_its_own(book):
    grid.fill(book.master, {(1, 1): 50}, "under")
    book.configure(check_die=20)
    assert book.check(20).roll.outcome == "waiting"
    with pytest.raises(Refused, match="A d20 shows 1 to 20"):
        book.check(21)


def test_a_hidden_dl_shows_in_no_card_odds_or_grid(book):
    asked = checks.ask(book.master, [book.tamsin, book.corwin], "CO", checks.Level(13, hidden=True), "everyone")
    entry = requests.answer(book.ana, asked.request, book.tamsin, [20])
    grid.enter_number(book.master, entry, 37, "under")
    assert now(entry.roll).outcome == "success"

    def seen_by(seat, raider):
        pages = [("sheet", raider), ("table",), ("lightraiders:grid",), ("lightraiders:download_grid",)]
        text = "".join(book.read(seat, *page) for page in pages)
        return [secret for secret in ("DL 13", "37%", "37 or under", "13&quot;:37") if secret in text]

    assert seen_by(book.ana, book.tamsin) == seen_by(book.ben, book.corwin) == []
    assert len(seen_by(book.master, book.tamsin)) == 4
    book.check(20, "CO", dl=13)
    assert len(seen_by(book.ana, book.tamsin)) == 4


def test_a_request_shows_each_characters_own_odds(table):
    table.post(table.master, "lightraiders:ask", code="WM", difficulty=3)
    assert [requests.prompts(seat)[0].chance for seat in (table.ana, table.ben)] == [0.3, 0.8]


@pytest.mark.parametrize(("ours", "hits"), [(4, True), (3, False)])
def test_an_attack_hits_only_with_the_higher_total(table, ours, hits):
    roll = table.attack("SLING", ours, 5, enemy=table.opponent(rank=5)).roll
    assert (roll.total, roll.succeeded, roll.chance) == (ours + 7, hits, 59 / 80)


@pytest.mark.parametrize(("theirs", "hits"), [(6, True), (5, False)])
def test_a_tie_goes_to_the_shield_whoever_rolls(table, theirs, hits):
    orc = table.opponent("Orc", rank=5)
    blow = opponents.attack(table.master, orc.attacks.get(), table.tamsin, "plain", Throw(faces=[4, theirs])).roll
    defence = combat.defend(table.ana, table.tamsin, orc, 0, Throw(faces=[4, theirs])).roll
    assert (blow.succeeded, defence.succeeded) == (hits, not hits)
    assert (blow.chance, defence.chance) == (21 / 80, 59 / 80)


def test_a_hidden_enemy_cannot_be_attacked_and_attacks_in_secret(table):
    wyrm = table.opponent("Wyrm", hidden=True)
    with pytest.raises(Refused, match="down or gone"):
        table.attack("SLING", enemy=wyrm)
    opponents.attack(table.master, wyrm.attacks.get(), table.tamsin, "plain", Throw())
    assert "Wyrm" not in table.read(table.ana, "sheet", table.tamsin) + table.read(table.ana, "table")


def test_unknown_damage_is_asked_for_on_the_first_hit_and_kept(table):
    orc = table.opponent("Orc", vitality=9)
    hit, second = table.attack("SWORD", enemy=orc), table.attack("SWORD", enemy=orc)
    assert "Set its damage" in table.read(table.master, "entry", hit)
    assert table.post(table.master, "lightraiders:name_damage", hit, damage="lots").status_code == 422
    table.post(table.master, "lightraiders:name_damage", hit, damage="1d8")
    damage.apply_damage(table.ana, damage.roll_damage(table.ana, second, faces=[6]))
    assert now(orc).vitality == 3
    assert AbilityList(table.campaign).definitions["SWORD"].damage == "1d8"


def test_an_enemys_unknown_damage_is_kept_too(table):
    orc = table.opponent("Orc", damage="")
    hit = opponents.attack(table.master, orc.attacks.get(), table.tamsin, "plain", Throw(faces=[1, 8]))
    combat.name_damage(table.master, hit, "1d4")
    damage.apply_damage(table.master, damage.roll_damage(table.master, hit, faces=[3]))
    assert (now(table.tamsin).vitality, orc.attacks.get().damage) == (26, "1d4")


def test_an_enemys_damage_is_shared_with_its_own_sort_only(table):
    foes = [table.opponent(name, damage="") for name in ("Rat", "Rat", "Rat King")]
    hits = [
        opponents.attack(table.master, foe.attacks.get(), table.tamsin, "plain", Throw(faces=[1, 8])) for foe in foes
    ]
    combat.name_damage(table.master, hits[1], "1d2")
    assert [foe.attacks.get().damage for foe in foes] == ["1d2", "1d2", ""]
    assert [now(hit.roll).detail["damage"] for hit in hits] == ["1d2", "1d2", ""]


def test_setting_the_damage_of_a_blind_hit_is_not_announced(table):
    hit = combat.attack(table.ana, table.tamsin, "SWORD", None, 0, Throw("blind", [10, 1]))
    combat.name_damage(table.master, hit, "1d8")
    assert ["Changed the list" in table.read(seat, "table") for seat in (table.master, table.ana)] == [True, False]


def test_damage_can_be_set_while_another_formula_divides_by_zero(table):
    lists.revise(table.master, lists.Revision([Definition("X", "Odd", Kind.COMMON, "LO / (ST - 8)")]))
    sheets.edit_sheet(table.master, table.tamsin, {"strength": 8})
    combat.name_damage(table.master, table.attack("SWORD"), "1d8")
    assert table.rating("SWORD").damage == "1d8"


def test_a_sheet_holds_no_battle_ability_that_its_player_has_not_learned(table):
    shared, attacked, attacking, _ = foes = [table.opponent(rank=rank) for rank in (2, 3, 4, 5)]

    def ranks(seat):
        return [
            int(rank) for rank in re.findall(r'data-battle-ability="(-?\d+)"', table.read(seat, "sheet", table.corwin))
        ]

    combat.attack(table.ana, table.tamsin, "SLING", foes[3], 0, Throw("private"))
    assert (ranks(table.ben), ranks(table.master)) == ([-1] * 4, [2, 3, 4, 5])
    opponents.share_numbers(table.master, shared, True)
    table.attack("SLING", enemy=attacked)
    opponents.attack(table.master, attacking.attacks.get(), table.tamsin, "plain", Throw())
    assert ranks(table.ben) == [2, 3, 4, -1]


@pytest.mark.parametrize(("ours", "offered"), [(1, True), (10, False)])
def test_a_failed_defence_offers_to_take_damage(table, ours, offered):
    card = table.post(table.ana, "lightraiders:defend", table.tamsin, battle_ability=5, faces=[ours, 8]).text
    assert ("Take damage" in card) == offered


def test_no_card_holds_a_form():
    """Cards are also shown inside a sheet's own form, and forms do not nest."""
    templates = [*Path("templates").glob("training/cards/*"), *Path("templates").glob("lightraiders/cards/*")]
    assert templates
    assert not [each for each in (*templates, Path("templates/training/answer.html")) if "<form" in each.read_text()]
