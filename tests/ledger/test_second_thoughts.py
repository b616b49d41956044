"""Undo, redo and corrections in the orders that people really make them."""

import pytest

from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.feed.undo import undo
from characters.adventures.models import Part
from characters.adventures.services import adventures
from characters.combat.services import damage, fights
from characters.games.solar_blades.services import abilities, attribute_tests, small_rolls
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from characters.sheets.models import Character
from rolls.dice_source import Throw
from rolls.services import corrections
from tests.support.cast import now
from tests.support.forms import form_on

ALIVE, DEAD = Character.Status.ACTIVE, Character.Status.DEAD


@pytest.fixture(autouse=True)
def clean_audit(table):
    yield
    assert audit(table.campaign) == []


def finish(table, **rulings):
    session = table.campaign.running_session
    verdict = adventures.Verdict("complete", present=[table.kaylia], **rulings)
    return adventures.close(table.master, session.adventure, session, verdict)


def hit(table, foe, face=10):
    return attribute_tests.attack(table.ana, table.kaylia, None, foe, Circumstances(), Throw(faces=[face]))


def test_redone_damage_cannot_be_applied_again(table):
    foe = table.opponent(vitality=20)
    rolled = damage.roll_damage(table.ana, hit(table, foe), faces=[3])
    redone = undo(table.ana, undo(table.ana, damage.apply_damage(table.ana, rolled)))
    with pytest.raises(Refused, match="applied already"):
        damage.apply_damage(table.ana, rolled)
    assert now(foe).vitality == 17
    undone = undo(table.ana, redone)
    damage.apply_damage(table.ana, rolled)
    with pytest.raises(Refused, match="taken its place"):
        undo(table.master, undone)
    assert now(foe).vitality == 17


@pytest.fixture
def recovery(table):
    sheets.damage(table.ana, table.kaylia, 12)
    return small_rolls.roll_recovery(table.ana, table.kaylia, Throw("private", [4]))


def test_an_effect_undone_by_hand_stays_undone(table, recovery):
    undone = undo(table.master, recovery.follow_ups.get(kind="effect"))
    corrections.reveal(table.ana, recovery)
    corrections.set_void(table.master, recovery, True)
    with pytest.raises(Refused, match="no longer stands"):
        undo(table.master, undone)
    corrections.set_void(table.master, recovery, False)
    assert now(table.kaylia).vitality == 2


def test_a_redone_effect_goes_with_its_roll(table, recovery):
    undo(table.master, undo(table.master, recovery.follow_ups.get(kind="effect")))
    seen = [now(table.kaylia).vitality]
    for void in (True, False):
        corrections.set_void(table.master, recovery, void)
        seen.append(now(table.kaylia).vitality)
    assert seen == [6, 2, 6]


def test_what_the_end_of_the_adventure_took_back_is_not_taken_back_twice(table):
    table.start()
    invoked = abilities.invoke_complication(table.ana, table.kaylia)
    purchase = small_rolls.roll_credits(table.ana, table.kaylia, 0, "", Throw(faces=[6]))
    finish(table)
    table.start()
    small_rolls.roll_credits(table.ana, table.kaylia, 0, "", Throw(faces=[6]))
    undo(table.master, invoked)
    corrections.set_void(table.master, purchase, True)
    assert (now(table.kaylia).luck, now(table.kaylia).credits) == (3, 1)
    finish(table)
    assert (now(table.kaylia).luck, now(table.kaylia).credits) == (3, 2)


def test_two_characters_resets_are_redone_apart(table):
    table.start()
    for hero in (table.kaylia, table.brakka):
        abilities.invoke_complication(table.master, hero)
    undone = [undo(table.master, reset) for reset in finish(table).follow_ups.filter(kind="reset")]
    for each in undone:
        undo(table.master, each)
    assert (len(undone), now(table.kaylia).luck, now(table.brakka).luck) == (2, 3, 3)


def fate(table):
    return now(table.kaylia).status, now(table.kaylia).adventures


@pytest.mark.parametrize("on_the_closing_screen", [True, False])
def test_undoing_a_death_gives_its_adventure_back(table, on_the_closing_screen):
    table.start()
    if not on_the_closing_screen:
        sheets.set_status(table.master, table.kaylia, DEAD)
    finish(table, rulings={table.kaylia: "died"})
    undone = undo(table.master, Entry.objects.get(text="Died"))
    assert fate(table) == (ALIVE, 1)
    undo(table.master, undone)
    assert fate(table) == (DEAD, 0)


def test_the_closing_screen_can_say_that_the_fallen_survived(table):
    table.start()
    sheets.set_status(table.master, table.kaylia, DEAD)
    closing = finish(table, rulings={table.kaylia: ""})
    assert fate(table) == (ALIVE, 1)
    undo(table.master, closing)
    assert fate(table) == (DEAD, 0)


def test_a_closing_screen_left_open_does_not_revive_the_dead(table):
    adventure = table.start().adventure
    drawn = form_on(table.read(table.master, "close", adventure))
    sheets.set_status(table.master, table.kaylia, DEAD)
    table.post(table.master, "close", adventure, **drawn | {"state": "complete"})
    assert (fate(table), now(table.brakka).adventures) == ((DEAD, 0), 1)


def test_undoing_a_revival_takes_its_adventure_back(table):
    table.start()
    sheets.set_status(table.master, table.kaylia, DEAD)
    undo(table.master, finish(table, rulings={table.kaylia: ""}).follow_ups.get(kind="status"))
    assert fate(table) == (DEAD, 0)


def test_a_death_leaves_no_ruling_behind_an_undone_closing(table):
    table.start()
    sheets.set_status(table.master, table.kaylia, DEAD)
    undo(table.master, finish(table))
    assert not Part.objects.exists()


def test_a_death_can_be_undone_after_a_return_to_play(table):
    table.start()
    died = sheets.set_status(table.master, table.kaylia, DEAD)
    finish(table)
    sheets.set_status(table.master, table.kaylia, ALIVE)
    table.play(table.kaylia)
    undo(table.master, died)
    assert fate(table) == (ALIVE, 2)


def test_undoing_a_closing_resumes_its_fight(table):
    table.start()
    fights.set_order(table.master, [table.kaylia, table.opponent()])
    closing = finish(table)
    assert fights.current(table.campaign) is None
    undo(table.master, closing)
    assert fights.current(table.campaign).acting.name == "Kaylia"


def test_unapplied_damage_goes_with_the_hit_that_it_came_from(table, faces):
    foe = table.opponent(vitality=20)
    attack = hit(table, foe, 13)
    critical = damage.roll_damage(table.ana, attack, critical=True)
    faces(5)
    corrections.amend(table.master, attack, mode="negative")
    plain = damage.roll_damage(table.ana, attack)
    assert (now(critical).struck, now(plain).struck) == (True, False)
    corrections.set_void(table.master, attack, True)
    assert now(plain).struck and "Apply to" not in table.read(table.ana, "table")


def test_damage_from_a_void_attack_stays_undone(table):
    attack = hit(table, table.opponent())
    rolled = damage.roll_damage(table.ana, attack)
    applied = damage.apply_damage(table.ana, rolled)
    undone = undo(table.ana, applied)
    corrections.set_void(table.master, attack, True)
    with pytest.raises(Refused, match="no longer stands"):
        undo(table.master, undone)
    with pytest.raises(Refused, match="no longer stands"):
        corrections.set_void(table.master, rolled, False)


def test_a_voided_second_luck_roll_gives_its_use_back(table):
    nimble = table.hero(table.ana, name="Vex", archetype="nimble")
    rolled = abilities.use_ability(table.ana, nimble, "lucky", Throw())
    assert now(nimble).lucky_used == 1
    corrections.set_void(table.master, rolled, True)
    assert now(nimble).lucky_used == 0


def test_lost_sanity_follows_its_test_with_the_same_dice(table):
    test = attribute_tests.test_sanity(table.ana, table.kaylia, "terrible", Circumstances(5), Throw(faces=[4]))
    small_rolls.roll_sanity_loss(table.ana, test, [3])
    assert now(table.kaylia).sanity == 11
    corrections.amend(table.master, test, difficulty=0)
    assert now(table.kaylia).sanity == 14
    corrections.amend(table.master, test, difficulty=5)
    assert now(table.kaylia).sanity == 11
