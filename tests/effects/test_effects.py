import pytest

from campaign.exceptions import NotAllowed, Refused
from campaign.feed.bursts import with_burst
from campaign.feed.cards import card_of
from campaign.feed.models import Entry
from campaign.feed.undo import undo
from campaign.models import Figure
from characters.adventures.services import periods
from characters.combat.services import fights, volleys
from characters.effects.lookup import bearing_on
from characters.effects.rules import Effect, changed_score, possible_scores
from characters.games.solar_blades.services import attribute_tests, consequences, shields
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.gear import services as holdings
from characters.gear.models import Condition
from characters.ledger.audit import audit
from characters.training.services import skills
from rolls.dice_source import Throw
from rolls.models import Roll
from rolls.requests.services import prompts
from rolls.services import corrections, rolling
from tests.support.cast import assert_rolls_can_be_imported, now
from tests.support.forms import form_on
from tests.support.raiders import PilotTable
from tests.transfer.support import exported, imported


def give(table, figure, name="Poisoned", **values):
    holdings.add(table.master, figure, Condition, {"name": name} | values)
    return Condition.objects.last()


def strike(table, foe, *faces, weapon=None, **how):
    return attribute_tests.attack(table.ana, table.kaylia, weapon, foe, Circumstances(**how), Throw(faces=faces))


def borne(figure):
    return [f"{each}: {each.terms}" for each in Condition.objects.filter(figure=figure, held=1)]


def terms(entry):
    roll = Roll.objects.get(pk=entry.pk)
    return roll.score, roll.difficulty, roll.mode


def test_a_score_is_set_then_added_to_then_halved():
    effects = [Effect("", "halve"), Effect("", "add", 3), Effect("", "set", 6), Effect("", "set", 10)]
    assert changed_score(14, effects) == 4
    assert changed_score(1, [Effect("", "add", -2)]) == 0
    assert possible_scores([14], effects[:2]) == {14, 17, 7, 8}


def test_effects_bear_on_chosen_tests_and_can_be_left_out(table):
    poison = give(table, table.kaylia, effect="negative", tests="Physique")
    give(table, table.kaylia, "Drunk", effect="difficulty", amount=2)
    assert terms(table.test("physique")) == (13, 2, "negative")
    assert terms(table.test("agility")) == (8, 2, "plain")
    card = table.post(table.ana, "solar_blades:test", table.kaylia, attribute="physique", left_out=poison.key).text
    assert terms(Roll.objects.last()) == (13, 2, "plain")
    assert "Poisoned: left out" in card and "Drunk: Difficulty +2" in card
    table.post(table.ana, "solar_blades:test", table.kaylia, attribute="physique", mode="positive", hindered="on")
    assert terms(Roll.objects.last()) == (13, 2, "plain")
    assert_rolls_can_be_imported(table)


def test_a_repeat_takes_the_conditions_of_its_own_time(table):
    drunk, poison = (
        give(table, table.kaylia, effect="difficulty", amount=2),
        give(table, table.kaylia, effect="negative"),
    )
    first = table.test(difficulty=1)
    assert terms(rolling.repeat(table.ana, first)) == (13, 3, "negative")
    holdings.remove(table.ana, drunk)
    holdings.remove(table.ana, poison)
    assert terms(rolling.repeat(table.ana, first)) == (13, 1, "plain")
    corrections.amend(table.master, first, mode="plain")
    assert "The amendment overrules these" in table.read(table.ana, "entry", first)


def test_a_request_has_the_askeds_effects_and_not_a_hidden_opponents(table):
    lurker = table.opponent("Lurker", rank=1, hidden=True)
    give(table, lurker, "Veiled", effect="difficulty", amount=5, side="against")
    poison = give(table, table.kaylia, effect="negative")
    asked = attribute_tests.ask(table.master, [table.kaylia], "willpower", Circumstances(target=lurker), "everyone")
    assert prompts(table.master, table.kaylia)[0].chance == 0.25
    assert [prompts(seat, table.kaylia)[0].chances for seat in (table.master, table.ana)] == [[0.25, 0.5], []]
    assert "Veiled" not in table.read(table.ana, "sheet", table.kaylia)
    assert "Veiled" not in table.read(table.ana, "add_holding", table.kaylia, "condition")
    table.post(table.ana, "answer", asked, table.kaylia, left_out=poison.key)
    assert terms(Roll.objects.last()) == (10, 0, "plain")


def test_an_opponents_attack_takes_effects_from_both_sides(table):
    foe = table.opponent()
    give(table, foe, effect="difficulty", amount=3)
    give(table, table.kaylia, effect="positive", side="against", rival=foe)
    give(table, table.kaylia, effect="negative", side="against", rival=table.opponent("Another"))
    give(table, table.kaylia, effect="halve", tests="Agility")
    volleys.attack(table.master, [foe], [table.kaylia], volleys.Orders("0 Saw", faces=[2, 5]))
    roll = Roll.objects.get()
    assert (roll.score, roll.mode, roll.total, roll.outcome) == (4, "positive", 4, "failure")
    assert_rolls_can_be_imported(table)


def test_conditions_end_with_their_period_for_opponents_too(table):
    foe = table.opponent()
    give(table, foe, until="fight")
    give(table, table.kaylia, until="day")
    fights.set_order(table.master, [table.kaylia, foe])
    over = fights.end(table.master)
    assert not borne(foe) and borne(table.kaylia)
    undo(table.master, over)
    assert borne(foe) == ["Poisoned: until the fight ends"]
    periods.new_day(table.master)
    assert not borne(foe) and not borne(table.kaylia) and not list(audit(table.campaign))


def test_the_form_keeps_a_negative_amount_and_offers_it_again(table):
    data = {"name": "Weak", "rounds": 3, "effect": "add", "tests": ["Physique", "attacks"]}
    assert table.post(table.ana, "add_holding", table.kaylia, "condition", **data).status_code == 422
    table.post(table.ana, "add_holding", table.kaylia, "condition", **data, amount=-1)
    weak = Condition.objects.get()
    shown = form_on(table.read(table.ana, "holding", weak))
    table.post(table.ana, "holding", weak, **shown | {"amount": "-2", "rounds": "1", "tests": ["Agility"]})
    assert borne(table.kaylia) == ["Weak: score −2 to Agility · 1 round"]
    again = table.client(table.master).get(table.url("add_holding", table.brakka, "condition"), {"like": weak.key})
    assert {"name": "Weak", "rounds": "3", "amount": "-2"}.items() <= form_on(again.text).items()


def test_a_criticals_choice_stands_and_falls_with_its_verdict(table):
    foe = table.opponent()
    hit = strike(table, foe, 13)
    card = table.read(table.ana, "entry", hit)
    assert all(each in card for each in ("Positive Die against", "Maximum damage", "Type dice for a condition"))
    table.post(table.ana, "solar_blades:critical", hit, choice="expose", faces="4", damage_faces="2")
    chosen = ["Exposed: Positive Die against them · 4 rounds · this fight"], 6
    assert (borne(foe), now(foe).vitality) == chosen
    assert Roll.objects.last().title == "Damage: Unarmed, and Exposed for 4 rounds"
    with pytest.raises(Refused):
        consequences.press_critical(table.ana, hit, "stagger")
    corrections.amend(table.master, hit, difficulty=13)
    assert (borne(foe), now(foe).vitality) == ([], 8)
    corrections.amend(table.master, hit, difficulty=2)
    assert (borne(foe), now(foe).vitality) == chosen
    assert terms(strike(table, foe)) == (13, 2, "positive")
    assert_rolls_can_be_imported(table)


def test_each_choice_of_a_fumble_applies_itself(table):
    foe = table.opponent()
    first, second, third = (strike(table, foe, 20) for _ in range(3))
    fights.set_order(table.master, [table.kaylia, foe])
    table.post(table.ana, "solar_blades:fumble", first, choice="hit", victim=table.brakka.key, faces="3")
    table.post(table.ana, "solar_blades:fumble", second, choice="stumble", faces="1")
    table.post(table.ana, "solar_blades:fumble", third, choice="opening", foe=foe.key)
    assert now(table.brakka).vitality == 14
    assert borne(table.kaylia) == [
        "Off balance: Negative Die · 2 rounds · this fight",
        "Wide open: Positive Die for Death Bot against them · until the fight ends",
    ]
    undo(table.ana, Entry.objects.get(about=third, kind="ledger"))
    corrections.set_void(table.master, first, True)
    assert now(table.brakka).vitality == 17 and len(borne(table.kaylia)) == 1
    assert_rolls_can_be_imported(table)


def test_a_burst_is_shown_whole_and_apart_from_other_bursts_and_repeats(table):
    foe, gun = table.opponent(rank=1), table.give(table.kaylia, "Blaster", wielded="shooting", damage="1d6")
    for _ in range(2):
        strike(table, foe, 8, 6, weapon=gun, shots=2)
    first, second, third, fourth = Entry.objects.filter(kind="roll").order_by("pk")
    rounds = consequences.press_critical(table.ana, first, "expose", [2], [1])
    harm, again = rounds.follow_ups.get(kind="roll"), rolling.repeat(table.ana, fourth)

    def shown_with(entry):
        return [card.entry for card in with_burst(card_of(table.ana, entry))]

    assert shown_with(harm) == shown_with(second) == [first, rounds, harm, second]
    assert shown_with(third) == shown_with(fourth) == [third, fourth]
    assert shown_with(again) == [again]
    assert_rolls_can_be_imported(table)


def test_rapid_fire_adds_two_for_each_extra_shot(table):
    foe = table.opponent(rank=4)
    gun = table.give(table.kaylia, "Blaster", wielded="shooting", damage="1d6")
    last = strike(table, foe, 5, 6, weapon=gun, shots=2)
    assert list(Roll.objects.order_by("pk").values_list("difficulty", "outcome")) == [(5, "near_miss"), (5, "success")]
    assert terms(rolling.repeat(table.ana, last)) == (8, 5, "plain")
    with pytest.raises(Refused, match="shooting weapon"):
        strike(table, foe, shots=2)
    with pytest.raises(Refused, match="all 2 shots"):
        strike(table, foe, 5, weapon=gun, shots=2)


def test_a_shield_takes_back_damage_that_a_volley_dealt(table):
    foe, whole = table.opponent(), table.kaylia.vitality
    table.give(table.kaylia, "Buckler", "Shield")
    volley = volleys.attack(table.master, [foe], [table.kaylia], volleys.Orders("0 Saw", faces=[19], damage_faces=[4]))
    hit = Roll.objects.get(kind="solar_opposed").entry
    assert "Block with" in table.read(table.ana, "entry", volley)
    assert "Block with" not in table.read(table.ben, "entry", hit)
    assert "Attack with </span>Buckler" not in table.read(table.ana, "sheet", table.kaylia)
    with pytest.raises(NotAllowed):
        shields.block(table.ben, hit)
    block = shields.block(table.ana, hit, faces=[3])
    assert terms(block) == (13, 2, "plain") and now(table.kaylia).vitality == whole
    assert "but blocked" in table.read(table.ben, "entry", hit)
    with pytest.raises(Refused, match="already"):
        shields.block(table.ana, hit)
    corrections.amend(table.master, block, difficulty=3)
    assert now(table.kaylia).vitality == whole - 4
    corrections.amend(table.master, block, difficulty=2)
    corrections.set_void(table.master, hit, True)
    corrections.set_void(table.master, hit, False)
    assert now(table.kaylia).vitality == whole
    corrections.set_void(table.master, block, True)
    assert now(table.kaylia).vitality == whole - 4 and not list(audit(table.campaign))
    assert_rolls_can_be_imported(table)


def test_an_effect_for_one_foe_follows_that_foe_and_not_its_name(table):
    foe, other = table.opponent(), table.opponent("Other")
    data = {"name": "Open", "effect": "positive", "side": "against", "rival": foe.key}
    table.post(table.ana, "add_holding", table.kaylia, "condition", **data)
    Figure.objects.filter(pk=foe.pk).update(name="Rust Bot")
    Figure.objects.filter(pk=other.pk).update(name="Death Bot")
    opening = Condition.objects.get()
    table.post(table.ana, "holding", opening, **form_on(table.read(table.ana, "holding", opening)) | {"rounds": "2"})
    assert [len(bearing_on([now(each)], [table.kaylia], None)) for each in (foe, other)] == [1, 0]
    assert borne(table.kaylia) == ["Open: Positive Die for Rust Bot against them · 2 rounds"]
    copy = Condition.objects.get(figure__campaign=imported(exported(table.campaign)))
    assert (copy.rival_figure.name, copy.rival_figure.campaign) == ("Rust Bot", copy.figure.campaign)
    Figure.objects.filter(pk=foe.pk).update(name="Zzyzx", hidden=True)
    assert "Zzyzx" not in table.read(table.ana, "sheet", table.kaylia)


def test_maximum_damage_applies_itself_if_there_is_a_target(table):
    foe = table.opponent(vitality=20)
    sword = table.give(table.kaylia, "Sword", wielded="melee", damage="1d6")
    for target in foe, None:
        hit = strike(table, target, 13, weapon=sword)
        url = f"{table.url('entry', hit)}damage/"
        table.client(table.ana).post(url, {"critical": "on", "faces": "2"})
        assert (Roll.objects.last().total, now(foe).vitality) == (8, 12)


def test_rapid_fire_from_the_table_deals_each_hits_damage_and_has_one_undo(table):
    foe = table.opponent(rank=1)
    gun = table.give(table.kaylia, "Blaster", wielded="shooting", damage="1d6")

    def fire(weapon, *damage_faces):
        orders = volleys.Orders(weapon, faces=[5, 4, 6], damage_faces=damage_faces, extra_shots=2)
        return volleys.attack(table.master, [table.kaylia], [foe], orders)

    with pytest.raises(Refused, match="no extra shots"):
        fire("no weapon")
    with pytest.raises(Refused, match="2 shots hit"):
        fire(gun.key, 1)
    volley = fire(gun.key, 1, 2)
    assert now(foe).vitality == 5
    undo(table.master, volley)
    assert now(foe).vitality == 8
    fire(gun.key, 6, 6)
    assert now(foe).vitality == 0
    assert_rolls_can_be_imported(table)


def test_rapid_fire_with_a_trained_weapon(db):
    table = PilotTable()
    vex = table.hero(table.ana, name="Vex")
    skills.choose_originals(table.master, vex, ["LANCE"])
    table.post(table.ana, "solar_blades:trained_attack", vex, code="LANCE", extra_shots=1)
    assert [each.difficulty for each in Roll.objects.filter(kind="solar_weapon")] == [2, 2]
    assert_rolls_can_be_imported(table)


def test_the_attack_dialog_can_leave_out_a_defenders_condition_and_says_whose_each_is(table):
    foe = table.opponent()
    slow = give(table, table.kaylia, "Slow", effect="halve")
    give(table, table.kaylia, "Drunk", effect="negative")
    give(table, foe, "Rusty", effect="add", amount=-1)
    dialog = table.read(table.master, "table_attack", foe)
    assert "Kaylia, Slow: score halved" in dialog and "Death Bot, Rusty: score −1" in dialog and "Drunk" not in dialog
    orders = {"attackers": foe.key, "targets": table.kaylia.key, "weapon": "0 Saw"}
    for left_out, score in ([], 4), ([slow.key], 8):
        table.post(table.master, "table_attack", foe, **orders, left_out=left_out)
        assert Roll.objects.last().score == score
    assert "Rusty" not in table.read(table.master, "table_attack", table.brakka)


def test_a_prompt_with_many_effects_has_chances_for_leaving_out_the_first_eight(table):
    for _ in range(9):
        give(table, table.kaylia, effect="difficulty", amount=1)
    attribute_tests.ask(table.master, [table.kaylia], "physique", Circumstances(), "everyone")
    chances = prompts(table.ana)[0].chances
    assert (len(chances), chances[0], chances[-1]) == (256, 0.2, 0.6)


def test_the_dialog_for_an_opponents_roll_offers_only_what_can_bear_on_it(table):
    give(table, table.opponent(), "Rusty", effect="negative")
    give(table, table.kaylia, "Slow", effect="halve", tests="Agility")
    give(table, table.kaylia, "Drunk", effect="negative")
    dialog = table.read(table.master, "solar_blades:opponent_roll")
    assert "Death Bot, Rusty" in dialog and "Kaylia, Slow" in dialog and "Drunk" not in dialog
