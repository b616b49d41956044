from dataclasses import replace

import pytest

from campaign.acts import Act
from campaign.exceptions import Refused
from campaign.feed import undo
from characters.combat.services import opponents
from characters.games.lightraiders.models import WordRune
from characters.games.lightraiders.services import checks, combat, grid, maturity, runes
from characters.games.lightraiders.services.checks import Level
from characters.gear import services as holdings
from characters.gear.models import Condition
from characters.training.ratings import AbilityList
from characters.training.services import lists
from rolls.dice_source import Throw
from rolls.kinds import ROLL_KINDS
from rolls.requests import services as requests
from tests.history.support import get, words_of
from tests.support.cast import now


def give(table, figure, effect, amount=0, **values):
    holdings.add(table.master, figure, Condition, {"name": "Touched", "effect": effect, "amount": amount, **values})
    return Condition.objects.filter(figure=figure).last()


def terms(entry):
    return entry.roll.score, entry.roll.difficulty


def again(table, entry, *faces):
    return ROLL_KINDS[entry.roll.kind].repeat(table.ana, entry.roll, Throw(faces=faces))


def test_a_change_counts_for_chosen_checks_and_moves_no_formula(table):
    give(table, table.tamsin, "set", 1, tests="CO")
    give(table, table.tamsin, "add", -2, tests="all weapons")
    assert [table.check(code=code).roll.score for code in ("CO", "SB", "SLING")] == [1, 6, 5]
    assert table.attack("SLING").roll.score == 5
    assert table.rating("CO").value == 7


def test_the_card_names_it_and_a_repeat_counts_it_once(table):
    fog = give(table, table.tamsin, "difficulty", 2)
    first = table.check(code="CO", dl=3)
    assert terms(first) == terms(again(table, first, 1)) == (7, 5)
    assert "Touched: Difficulty +2 Without conditions: DL 3" in words_of(get(table, table.ana, "entry", first))
    left = checks.check(table.ana, table.tamsin, "CO", Level(3), Throw(faces=[1], left_out=[fog.key]))
    assert terms(left) == (7, 3)


def test_a_hidden_dl_stays_hidden_and_asks_for_the_changed_cell(table):
    table.configure(house_grid=False)
    give(table, table.tamsin, "halve")
    give(table, table.tamsin, "difficulty", 2)
    assert checks.empty_cells(table.campaign, [table.tamsin], "CO", 41) == [(3, 43)]
    asked = grid.ask(table.master, [table.tamsin], "CO", Level(41, True), "everyone", {(3, 43): 20}, "under")
    answer = requests.answer(table.ana, asked.request, table.tamsin, [20])
    assert answer.roll.outcome == "success"
    assert "DL 4" not in words_of(get(table, table.ana, "entry", answer))


def test_nothing_falls_below_zero(table):
    give(table, table.tamsin, "add", -20)
    give(table, table.tamsin, "difficulty", -20)
    assert terms(table.check(code="CO")) == (0, 0)


def test_both_directions_of_combat(table):
    orc = table.opponent("Orc", rank=4)
    give(table, orc, "add", -1, tests="all weapons")
    give(table, orc, "add", 2, tests="defence")
    give(table, orc, "add", 1, side="against")
    give(table, table.tamsin, "difficulty", 3, side="against")
    assert terms(table.attack("SLING", enemy=orc)) == (7 + 1, 4 + 2)
    assert combat.sized_up(table.ana, [orc]) == [orc]
    attacked = opponents.attack(table.master, orc.attacks.get(), table.tamsin, "plain", Throw(faces=[1, 1]))
    defended = combat.defend(table.ana, table.tamsin, orc, 0, Throw(faces=[1, 1]))
    assert terms(attacked) == terms(defended) == (6 + 3, 4 - 1)


def test_a_wordrune_gives_its_effect_until_undone(table):
    typed = {"effect": "add", "amount": 2, "tests": ["CO"], "whom": "party", "until": "fight"}
    table.post(table.ana, "add_holding", table.tamsin, "wordrune", name="Lamp", **typed)
    recital = runes.recite(table.ana, WordRune.objects.get())
    assert [table.check(code="CO", who=who).roll.score for who in (table.tamsin, table.corwin)] == [9, 9]
    assert "The whole party: score +2 to Courage" in words_of(get(table, table.ana, "printed_sheet", table.tamsin))
    undo.undo(table.ana, recital)
    assert table.check(code="CO", who=table.corwin).roll.score == 7


def goodness(table):
    tamsin = now(table.tamsin)
    return tamsin.goodness, tamsin.goodness_units


def test_a_loss_costs_points_at_the_rate_and_formulas_follow(table):
    table.configure(units_per_point=10)
    award = maturity.award(table.master, [table.tamsin], "GO", 4)
    loss = maturity.take(table.master, [table.tamsin], "GO", 12)
    assert (goodness(table), table.rating("BR").value, now(table.tamsin).max_vitality) == ((8, 2), 8, 29)
    assert loss.text == "Goodness falls to 8. −12 Maturity Units from Goodness"
    undo.undo(table.master, award)
    assert (goodness(table), now(table.tamsin).max_vitality) == ((7, 8), 28)
    maturity.take(table.master, [table.tamsin], "GO", 999)
    assert goodness(table) == (1, 0)


def test_with_no_rate_a_loss_is_owed(table):
    maturity.take(table.master, [table.tamsin], "GO", 15)
    maturity.award(table.master, [table.tamsin], "GO", 2)
    assert goodness(table) == (9, -13)
    with pytest.raises(Refused):
        maturity.raise_by_hand(table.master, table.tamsin, "GO", 1)
    maturity.lower_by_hand(table.master, table.tamsin, "GO", 10)
    assert goodness(table) == (8, -3)
    table.configure(units_per_point=10)
    maturity.apply_rates(Act(table.master, table.campaign))
    assert goodness(table) == (7, 7)


def test_an_effect_follows_a_rating_that_is_renamed(table):
    fear = give(table, table.tamsin, "add", -2, tests="CO,SLING,SF")
    rune = {"name": "Lamp", "effect": "add", "amount": 1, "tests": ["CO", "Love"]}
    table.post(table.ana, "add_holding", table.tamsin, "wordrune", **rune)
    listed, names = AbilityList(table.campaign).definitions, {"CO": "Nerve", "SB": "Courage", "SLING": "Bolas"}
    lists.revise(table.master, lists.Revision([replace(listed[code], name=name) for code, name in names.items()]))
    runes.recite(table.ana, WordRune.objects.get())
    assert [table.check(code=code).roll.score for code in ("CO", "SB", "LO")] == [7 - 2 + 1, 6, 7 + 1]
    assert table.attack("SLING").roll.score == 7 - 2
    assert combat.defend(table.ana, table.tamsin, None, 0, Throw()).roll.score == 6 - 2
    assert WordRune.objects.get().terms == "Score +1 to Nerve, Love"
    assert "score −2 to Nerve, Bolas, Shield of Faith" in table.read(table.ben, "table")
    edit = holdings.edit(table.master, fear, {"tests": "SB"})
    assert str(edit.changes.get()) == "Touched, only for: Nerve, Bolas, Shield of Faith → Courage"


def test_a_prompt_has_the_chance_with_an_effect_left_out(table):
    give(table, table.tamsin, "add", -2)
    give(table, table.tamsin, "difficulty", 1)
    checks.ask(table.master, [table.tamsin], "CO", Level(5), "everyone")
    assert requests.prompts(table.ana)[0].chances == [0.4, 0.6, 0.5, 0.7]


def test_the_attack_dialog_offers_what_changes_a_defence(table):
    orc = table.opponent("Orc")
    give(table, table.tamsin, "add", -2, tests="SF")
    give(table, table.corwin, "add", -1, tests="CO")
    dialog = table.read(table.master, "table_attack", orc)
    assert "Tamsin, Touched: score −2 to Shield of Faith" in dialog and "Corwin, Touched" not in dialog


def test_a_condition_ends_with_the_mission(table):
    table.post(
        table.ana, "add_holding", table.tamsin, "condition", name="Weary", effect="add", amount="−2", until="day"
    )
    edit = holdings.edit(table.ana, Condition.objects.get(), {"until": "adventure"})
    assert Condition.objects.get().terms == "score −2 · until the mission ends"
    assert str(edit.changes.get()) == "Weary, ends with: day → mission"
