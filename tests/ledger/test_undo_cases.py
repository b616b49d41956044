"""Corrections that people really make in Solar Blades, each with the value that it must give."""

import datetime

import pytest

from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.feed.undo import InTheWay, undo
from campaign.models import Adventure, GameSession
from campaign.notes import services as notes
from campaign.notes.models import Note
from characters.adventures.models import Part
from characters.adventures.services import adventures, sessions
from characters.combat.services import damage, fights, opponents
from characters.games.solar_blades.models import Power
from characters.games.solar_blades.services import attribute_tests, heroes, powers, small_rolls
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.gear import services as holdings
from characters.gear.models import Condition, Item
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from characters.sheets.models import Character
from rolls.dice_source import Throw
from rolls.requests import services as requests
from rolls.requests.models import Answer
from rolls.services import corrections
from starledger.recap.recap_text import loot_text
from starledger.recap.recaps import Recap
from tests.support.cast import now
from tests.support.forms import form_on

ALIVE, DEAD = Character.Status.ACTIVE, Character.Status.DEAD


@pytest.fixture(autouse=True)
def clean_audit(table):
    yield
    assert audit(table.campaign) == []


def wound(table, foe, amount):
    """A hit, its damage roll and Apply."""
    gun = table.give(table.brakka, "Gun", "Pistol", damage="1d20")
    attack = attribute_tests.attack(table.ben, table.brakka, gun, foe, Circumstances(), Throw(faces=[10]))
    rolled = damage.roll_damage(table.ben, attack, faces=[amount])
    return attack, rolled, damage.apply_damage(table.ben, rolled)


def void(table, roll, is_void=True):
    return corrections.set_void(table.master, roll, is_void)


def finish(table, **verdict):
    session = table.campaign.running_session
    return adventures.close(table.master, session.adventure, session, adventures.Verdict("complete", **verdict))


def ask(table):
    return attribute_tests.ask(table.master, [table.kaylia], "agility", Circumstances(), "everyone").request


@pytest.fixture
def flare(table):
    holdings.add(table.ana, table.kaylia, Power, {"name": "Flare"})
    return Power.objects.get()


def test_later_damage_takes_all_that_it_asked_for(table):
    foe = table.opponent(vitality=12)
    first, *_ = wound(table, foe, 5)
    wound(table, foe, 10)
    voiding = void(table, first)
    assert now(foe).vitality == 2
    assert "Death Bot: Vitality 0 → 2" in table.read(table.master, "entry", voiding)
    assert "0 → 2" not in table.read(table.ana, "entry", voiding)


def test_the_fallen_stay_down_if_the_later_blow_was_enough(table):
    foe = table.opponent(vitality=5)
    first = sheets.damage(table.master, foe, 2)
    sheets.damage(table.master, foe, 6)
    undo(table.master, first)
    assert now(foe).vitality == 0


def test_damage_and_healing_undone_in_that_order(table):
    for entry in [sheets.damage(table.ana, table.kaylia, 5), sheets.heal(table.ana, table.kaylia, 5)]:
        undo(table.master, entry)
    assert now(table.kaylia).vitality == 14


def test_a_gain_and_a_spending_undone_in_that_order(table):
    for entry in [heroes.add_credit_points(table.ana, table.kaylia, amount) for amount in (100, -100)]:
        undo(table.master, entry)
    assert now(table.kaylia).credit_points == 0


def test_what_was_handed_over_outlives_the_pile_that_it_joined(table):
    added = holdings.add(table.ana, table.kaylia, Item, {"name": "Arrow", "quantity": 2, "load": 1})
    holdings.hand(table.ben, table.give(table.brakka, "Arrow", quantity=10), table.kaylia, 10)
    undoing = undo(table.ana, added)
    assert list(Item.objects.filter(figure=table.kaylia).values_list("held", "quantity", "load")) == [(1, 10, 1)]
    undo(table.master, undoing)
    assert Item.objects.get(figure=table.kaylia).quantity == 12


def test_a_typed_value_is_a_fresh_start_and_the_card_says_so(table):
    hurt = sheets.damage(table.ana, table.kaylia, 5)
    sheets.edit_sheet(table.ana, table.kaylia, {"vitality": 7})
    undoing = undo(table.master, hurt)
    assert now(table.kaylia).vitality == 7
    assert "Vitality stays as it was typed in since" in table.read(table.ana, "entry", undoing)


def test_a_refusal_shows_the_entry_in_the_way_and_changes_nothing(table):
    added = holdings.add(table.ana, table.kaylia, Item, {"name": "Rope", "quantity": 1})
    handed = holdings.hand(table.ana, Item.objects.get(), table.brakka, 1)
    entries = Entry.objects.count()
    response = table.post(table.master, "undo", added)
    assert (response.status_code, response["HX-Retarget"], Entry.objects.count()) == (422, "#dialog", entries)
    assert f'href="{table.url("entry", handed)}"' in response.text


def test_a_refusal_does_not_name_a_secret_entry(table, flare):
    sheets.damage(table.master, table.kaylia, 12)
    healed = sheets.heal(table.ana, table.kaylia, 10)
    powers.cast(table.master, flare, 8, "plain", Throw("private", [20]))
    with pytest.raises(InTheWay) as refusal:
        undo(table.ana, healed)
    assert refusal.value.entry is None and "Flare" not in str(refusal.value)


def test_void_takes_applied_damage_along_and_restore_brings_it_back(table):
    foe = table.opponent(vitality=12)
    attack, rolled, _ = wound(table, foe, 5)
    void(table, rolled)
    assert now(foe).vitality == 12
    void(table, rolled, False)
    with pytest.raises(Refused, match="rolled already"):
        damage.roll_damage(table.ben, attack)
    assert now(foe).vitality == 7


def test_restore_leaves_out_what_no_longer_applies(table):
    foe = table.opponent(vitality=12)
    attack, rolled, _ = wound(table, foe, 5)
    void(table, rolled)
    damage.apply_damage(table.ben, damage.roll_damage(table.ben, attack, faces=[1]))
    void(table, attack)
    void(table, attack, False)
    assert (now(foe).vitality, now(rolled).struck) == (11, True)


def test_voiding_a_failed_cast_gives_back_the_power_and_its_cost(table, flare):
    cast = powers.cast(table.ana, flare, 4, "plain", Throw(faces=[19]))
    powers.lose_for_the_day(table.ana, cast)
    assert (now(flare).lost, now(table.kaylia).vitality) == (1, 11)
    void(table, cast)
    assert (now(flare).lost, now(table.kaylia).vitality) == (0, 14)


def test_cost_difficulty_and_lost_power_follow_an_amended_power_level(table, flare):
    cast = powers.cast(table.ana, flare, 4, "plain", Throw(faces=[3]))
    powers.lose_for_the_day(table.ana, cast)
    form = form_on(table.read(table.master, "amend", cast))
    table.post(table.master, "amend", cast, **form | {"power_level": 2})
    roll = now(cast.roll)
    assert (roll.difficulty, roll.outcome, roll.label) == (2, "success", "Flare, Power Level 2")
    assert (now(table.kaylia).vitality, now(flare).lost) == (13, 0)


def test_an_amended_cost_is_paid_when_the_power_was_cast(table, flare):
    cast = powers.cast(table.ana, flare, 4, "plain", Throw(faces=[19]))
    backlash = powers.take_backlash(table.ana, cast, [5])
    sheets.heal(table.ana, table.kaylia, 9)
    corrections.amend(table.master, cast, power_level=6)
    assert (now(table.kaylia).vitality, now(backlash.roll).total) == (14, 11)


@pytest.mark.parametrize("vitality", [2, 0])
def test_a_power_that_cannot_be_paid_for_is_not_cast(table, flare, vitality):
    sheets.edit_sheet(table.ana, table.kaylia, {"vitality": vitality})
    with pytest.raises(Refused, match=f"costs 9 Vitality, and Kaylia has {vitality}"):
        powers.cast(table.ana, flare, 10, "plain", Throw())


def test_an_old_credit_roll_changes_nothing_once_its_adventure_has_ended(table):
    table.start()
    roll = small_rolls.roll_credits(table.ana, table.kaylia, 0, "", Throw(faces=[6]))
    closing, seen = finish(table), []
    for step in (
        lambda: void(table, roll),
        lambda: void(table, roll, False),
        lambda: void(table, roll),
        lambda: undo(table.master, closing),
        lambda: void(table, roll, False),
        lambda: undo(table.master, now(closing).struck_by),
    ):
        step()
        seen.append(now(table.kaylia).credits)
    assert seen == [2, 2, 2, 2, 1, 2]


def test_undoing_a_mistaken_death_leaves_an_earlier_real_one(table):
    table.play(table.kaylia, rulings={table.kaylia: "died"})
    sheets.set_status(table.master, table.kaylia, ALIVE)
    undo(table.master, sheets.set_status(table.master, table.kaylia, DEAD))
    assert (now(table.kaylia).status, now(table.kaylia).adventures) == (ALIVE, 0)


@pytest.mark.parametrize("undone_before_closing", [True, False])
def test_a_redone_death_costs_its_adventure_whatever_happened_between(table, undone_before_closing):
    adventure = table.start().adventure
    died = sheets.set_status(table.master, table.kaylia, DEAD)
    undoing = undo(table.master, died) if undone_before_closing else None
    finish(table)
    undoing = undoing or undo(table.master, died)
    adventures.reopen(table.master, adventure)
    adventures.close(table.master, adventure, None, adventures.Verdict("complete"))
    assert now(table.kaylia).adventures == 1
    undo(table.master, undoing)
    assert (now(table.kaylia).status, now(table.kaylia).adventures) == (DEAD, 0)


def test_undoing_a_closing_brings_back_attendance_rulings_title_and_requests(table):
    session, request = table.start(), ask(table)
    closing = finish(table, title="Renamed", present=[table.kaylia], rulings={table.kaylia: "no_credit"})
    assert not request.answers.get().waiting
    undo(table.master, closing)
    assert (session.attendance.count(), Part.objects.count(), request.answers.get().waiting) == (2, 0, True)
    assert (now(session.adventure).title, table.campaign.running_session) == ("Adventure 1", session)


def test_a_later_session_is_in_the_way_of_undoing_a_closing_until_it_is_discarded(table):
    table.start()
    closing, later = finish(table), table.start()
    with pytest.raises(InTheWay, match="Started a game session of Adventure 2"):
        undo(table.master, closing)
    sessions.discard(table.master, later)
    undo(table.master, closing)
    assert table.campaign.running_session.adventure.title == "Adventure 1"


def test_a_redone_credit_still_depends_on_attendance(table):
    adventure = table.play(table.kaylia)
    undo(table.master, undo(table.master, Entry.objects.get(kind="credit")))
    adventures.correct_part(table.master, adventure, table.kaylia, {adventure.sessions.get(): False})
    assert now(table.kaylia).adventures == 0


def test_undoing_an_opponents_edit_brings_back_its_attacks_and_notes(table):
    foe = table.opponent()
    edited = opponents.edit(table.master, foe, {"notes": "Fears fire"}, [{"name": "Claw", "damage": "2d6"}])
    undoing = undo(table.master, edited)
    assert (now(foe).notes, [each.name for each in foe.attacks.all()]) == ("", ["Saw"])
    undo(table.master, undoing)
    assert (now(foe).notes, [each.name for each in foe.attacks.all()]) == ("Fears fire", ["Claw"])


def test_an_opponents_notes_stay_secret_when_its_numbers_are_shared(table):
    foe = table.opponent()
    opponents.share_numbers(table.master, foe, True)
    undo(table.master, opponents.edit(table.master, foe, {"notes": "Fears fire", "rank": 4}))
    assert "Fears fire" not in table.read(table.ana, "table")


def test_back_returns_to_the_same_fighter_even_one_who_has_fallen(table):
    foe = table.opponent()
    fights.set_order(table.master, [table.kaylia, foe, table.brakka])
    fights.next_turn(table.master, table.kaylia)
    sheets.damage(table.master, foe, 99)
    fights.next_turn(table.master, foe)
    fights.previous_turn(table.master)
    assert fights.current(table.campaign).acting.name == "Death Bot"


def test_the_details_of_a_condition_that_ends_open(table):
    holdings.add(table.master, table.kaylia, Condition, {"name": "Stunned", "rounds": 1})
    fights.set_order(table.master, [table.kaylia, table.brakka])
    fights.next_turn(table.ana, table.kaylia)
    assert "Stunned ends" in table.read(table.ana, "entry", Entry.objects.get(kind="reset"))


def test_gear_that_was_added_and_removed_is_no_loot_but_gear_handed_on_is(table):
    session = table.start()
    holdings.remove(table.ana, table.give(table.kaylia, "Typo"))
    holdings.hand(table.ana, table.give(table.kaylia, "Gem", quantity=2), table.brakka, 2)
    assert list(map(loot_text, Recap(table.master, session).loot)) == ["2 × Gem"]


def test_a_fall_leaves_the_recap_with_the_earlier_blow_that_it_needed(table):
    session, foe = table.start(), table.opponent(vitality=8)
    first = sheets.damage(table.master, foe, 2)
    sheets.damage(table.master, foe, 6)
    undoing = undo(table.master, first)
    assert Recap(table.master, session).fighting.other_falls == []
    undo(table.master, undoing)
    assert [each.name for each in Recap(table.master, session).fighting.other_falls] == ["Death Bot"]


def test_a_void_answer_can_be_given_again(table):
    request = ask(table)
    first = requests.answer(table.ana, request, table.kaylia)
    void(table, first)
    second = requests.answer(table.ana, request, table.kaylia)
    assert Answer.objects.get().roll.entry == second != first
    with pytest.raises(InTheWay, match="answered again"):
        void(table, first, False)


def test_a_void_answer_of_an_earlier_session_is_not_asked_for_again(table):
    table.start()
    answered = requests.answer(table.ana, ask(table), table.kaylia)
    finish(table)
    void(table, answered)
    assert not Answer.objects.get().waiting


def test_a_discarded_session_takes_its_request_along_and_comes_back_whole(table):
    session, request, roll = table.start(), ask(table), table.test()
    GameSession.objects.update(summary="We fled.")
    discarding = sessions.discard(table.master, session)
    assert "with its summary" in table.read(table.master, "adventures")
    assert (request.answers.get().waiting, now(roll).session, GameSession.objects.count()) == (False, None, 0)
    undo(table.master, discarding)
    assert (request.answers.get().waiting, now(roll).session, table.campaign.running_session) == (True, *[session] * 2)
    assert (now(session).summary, session.attendance.count(), now(session.adventure).state) == (
        "We fled.",
        2,
        "running",
    )


def test_a_removed_plan_comes_back_with_its_notes_and_stays_secret(table):
    adventures.save_adventure(table.master, plan := Adventure(), "The Twist")
    notes.create(table.master, Note(adventure=plan), "Scene 1", "")
    removal = adventures.remove(table.master, plan)
    assert "Scene 1" not in table.read(table.master, "notes")
    assert table.url("undo", removal) in table.read(table.master, "adventures")
    undo(table.master, removal)
    assert "Scene 1" in table.read(table.master, "adventure", plan)
    assert "The Twist" not in table.read(table.ana, "table") + table.read(table.ana, "adventures")


def test_what_has_just_been_removed_is_a_refusal(table):
    adventures.save_adventure(table.master, plan := Adventure(), "Plan")
    session = table.start(table.campaign.adventures.create(title="Other"))
    adventures.remove(table.master, now(plan))
    sessions.discard(table.master, now(session))
    for late in (
        lambda: sessions.start(table.master, plan),
        lambda: adventures.save_adventure(table.master, plan, "Edited"),
        lambda: adventures.remove(table.master, plan),
        lambda: sessions.correct(table.master, session, present={}),
        lambda: sessions.discard(table.master, session),
    ):
        with pytest.raises(Refused, match="has just been removed"):
            late()


def test_a_discarded_session_cannot_come_back_to_a_removed_adventure(table):
    adventures.enter_past(table.master, "Past", "", datetime.date(2020, 1, 1), [table.kaylia])
    discarding = sessions.discard(table.master, GameSession.objects.get())
    removal = adventures.remove(table.master, Adventure.objects.get())
    with pytest.raises(InTheWay, match="Removed the adventure"):
        undo(table.master, discarding)
    undo(table.master, undo(table.master, undo(table.master, removal)))
    undo(table.master, discarding)
    assert now(table.kaylia).adventures == 1


def test_the_progress_page_tells_of_a_turn_that_was_taken_back(table):
    holdings.add(table.master, table.kaylia, Condition, {"name": "Poisoned", "rounds": 3})
    fights.set_order(table.master, [table.kaylia, table.brakka])
    fights.next_turn(table.ana, table.kaylia)
    fights.previous_turn(table.master)
    assert "Poisoned, rounds left 2 → 3" in table.read(table.ana, "progress", table.kaylia)


@pytest.mark.parametrize("is_discarded", [True, False])
def test_a_session_does_not_run_again_in_a_finished_adventure(table, is_discarded):
    adventure = table.play(table.kaylia, state="running")
    session = table.start()
    if is_discarded:
        ending = sessions.discard(table.master, session)
    else:
        ending = adventures.close(table.master, adventure, session, adventures.Verdict("running"))
    adventures.close(table.master, adventure, None, adventures.Verdict("complete"))
    with pytest.raises(InTheWay, match="is complete"):
        undo(table.master, ending)


def test_damage_follows_armour_that_is_undone(table):
    foe = table.opponent(vitality=12)
    edited = opponents.edit(table.master, foe, {"armour": 5})
    wound(table, foe, 6)
    worn = holdings.wear(table.ana, table.give(table.kaylia, "Plate", "Heavy armour"), True)
    sheets.damage(table.ana, table.kaylia, 4, less_armour=True)
    assert (now(foe).vitality, now(table.kaylia).vitality) == (11, 13)
    for entry in (edited, worn):
        undo(table.master, entry)
    assert (now(foe).vitality, now(table.kaylia).vitality) == (6, 10)


def test_a_numbers_history_does_not_say_what_a_secret_entry_asked_for(table):
    foe = table.opponent(hidden=True, damage="1d20")
    hit = opponents.attack(table.master, foe.attacks.get(), table.kaylia, "plain", Throw(faces=[19]))
    damage.apply_damage(table.master, damage.roll_damage(table.master, hit, faces=[19]))
    assert "of 19 asked" in table.read(table.master, "number", table.kaylia, "vitality")
    page = table.read(table.ana, "number", table.kaylia, "vitality")
    assert "Vitality 14 → 0" in page and "19 asked" not in page


def test_a_cost_is_redone_only_while_its_roll_calls_for_it(table, flare):
    cast = powers.cast(table.ana, flare, 3, "plain", Throw(faces=[20]))
    undoing = undo(table.master, cast.follow_ups.get(kind="effect"))
    corrections.amend(table.master, cast, difficulty=1)
    undoing = undo(table.master, undo(table.master, undoing))
    corrections.amend(table.master, cast, power_level=5)
    with pytest.raises(Refused, match="no longer applies"):
        undo(table.master, undoing)
    assert now(table.kaylia).vitality == 10


def test_an_attack_needs_its_attacker_alive(table):
    sheets.set_status(table.master, table.brakka, DEAD)
    returned = sheets.set_status(table.master, table.brakka, ALIVE)
    wound(table, table.opponent(), 1)
    with pytest.raises(InTheWay, match="Gun at Death Bot"):
        undo(table.master, returned)


def test_a_fight_is_in_the_way_of_hiding_one_who_has_had_a_turn(table):
    foe = table.opponent()
    fights.set_order(table.master, [foe, table.kaylia])
    fights.next_turn(table.master, foe)
    with pytest.raises(InTheWay, match="A fight begins"):
        undo(table.master, Entry.objects.get(kind="sighting"))


def test_one_card_tells_what_an_amended_power_level_comes_to(table, flare):
    cast = powers.cast(table.ana, flare, 2, "plain", Throw(faces=[20]))
    amendment = corrections.amend(table.master, cast, power_level=6)
    assert [str(line) for line in amendment.changes.all()] == ["Vitality 13 → 9"]
    assert (amendment.text, now(cast).text) == (
        "Amended the roll (Power Level 2 → 6)",
        "Willpower: Flare, Power Level 6",
    )
    assert "Vitality 14 → 9" in table.read(table.ana, "entry", cast)
    with pytest.raises(Refused, match="It costs 18 Vitality, and Kaylia had 14"):
        corrections.amend(table.master, cast, power_level=19)
