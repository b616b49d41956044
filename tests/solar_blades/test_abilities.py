import pytest

from campaign.exceptions import NotAllowed, Refused
from campaign.feed.models import Entry
from campaign.feed.undo import undo
from characters.adventures.services import periods
from characters.combat.services import fights
from characters.games.solar_blades.models import Power, Talent
from characters.games.solar_blades.services import abilities, attribute_tests, powers, small_rolls
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.gear import services as holdings
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from rolls.dice_source import Throw
from rolls.services import corrections
from tests.support.cast import now


@pytest.fixture(autouse=True)
def clean_audit(table):
    yield
    assert audit(table.campaign) == []


@pytest.fixture
def power(table):
    holdings.add(table.ana, table.kaylia, Power, {"name": "Lance"})
    return Power.objects.get()


def test_uses_follow_the_level_and_come_back_at_their_own_time(table):
    vex = table.hero(table.ana, name="Vex", archetype="nimble", level=2)
    table.post(table.ana, "add_holding", vex, "talent", name="Blink", by_level="on", comes_back="day")
    blink = Talent.objects.get()
    uses = [lambda code=code: abilities.use_ability(table.ana, vex, code, Throw()) for code in ("dodge", "lucky")]
    for use in [*uses, lambda: abilities.use_talent(table.ana, blink)]:
        use(), use()
        with pytest.raises(Refused, match="used up"):
            use()

    def spent():
        return now(vex).dodge_used, now(blink).spent, now(vex).lucky_used

    fights.set_order(table.master, [vex, table.opponent()])
    fights.end(table.master)
    assert spent() == (0, 2, 2)
    day = periods.new_day(table.master)
    assert spent() == (0, 0, 2)
    undo(table.master, day)
    assert spent() == (0, 2, 2)
    table.play(vex)
    assert spent() == (0, 0, 0)


def test_too_tough_to_die_works_at_zero_once_an_adventure(table):
    def use():
        return abilities.use_ability(table.ben, table.brakka, "too_tough", Throw(faces=[4]))

    with pytest.raises(Refused, match="only at 0"):
        use()
    sheets.damage(table.ben, table.brakka, 99)
    entry = use()
    assert (now(table.brakka).vitality, now(table.brakka).too_tough_used) == (5, 1)
    corrections.set_void(table.master, entry, True)
    assert (now(table.brakka).vitality, now(table.brakka).too_tough_used) == (0, 0)


def test_a_complications_luck_is_lost_first_and_then_does_not_lapse(table):
    abilities.invoke_complication(table.ana, table.kaylia)
    with pytest.raises(Refused, match="already"):
        abilities.invoke_complication(table.ana, table.kaylia)
    entry = small_rolls.roll_luck(table.ana, table.kaylia, Throw(faces=[4]))
    assert entry.roll.outcome == "success" and now(table.kaylia).luck == 4
    small_rolls.lose_one(table.ana, entry)
    with pytest.raises(Refused, match="settled already"):
        small_rolls.lose_one(table.ana, entry)
    table.play(table.kaylia)
    assert now(table.kaylia).luck == 3


def test_a_power_costs_vitality_and_voiding_refunds_it(table, power):
    entry = powers.cast(table.ana, power, 4, "plain", Throw(faces=[5]))
    assert (entry.roll.difficulty, entry.roll.outcome, now(table.kaylia).vitality) == (4, "success", 11)
    with pytest.raises(NotAllowed):
        undo(table.ana, Entry.objects.get(kind="effect"))
    corrections.set_void(table.master, entry, True)
    assert now(table.kaylia).vitality == 14


def test_a_failed_power_is_lost_or_lashes_back_but_not_both(table, power):
    first, second = (powers.cast(table.ana, power, 1, "plain", Throw(faces=[19])) for _ in range(2))
    assert powers.take_backlash(table.ana, first, [3]).roll.total == 4
    with pytest.raises(Refused, match="settled already"):
        powers.lose_for_the_day(table.ana, first)
    powers.lose_for_the_day(table.ana, second)
    with pytest.raises(Refused, match="lost for the day"):
        powers.cast(table.ana, power, 1, "plain", Throw())
    periods.new_day(table.master)
    assert not now(power).lost


def test_a_failed_sanity_test_offers_its_loss_once(table):
    entry = attribute_tests.test_sanity(table.ana, table.kaylia, "mind-shattering", Circumstances(), Throw(faces=[15]))
    small_rolls.roll_sanity_loss(table.ana, entry, [3, 4])
    with pytest.raises(Refused):
        small_rolls.roll_sanity_loss(table.ana, entry)
    assert now(table.kaylia).sanity == 7


def test_a_blind_roll_changes_nothing_until_it_is_revealed(table):
    sheets.damage(table.ben, table.brakka, 10)
    credit = small_rolls.roll_credits(table.ben, table.brakka, 1, "a ship", Throw("blind", [2]))
    recovery = small_rolls.roll_recovery(table.ben, table.brakka, Throw("blind", [3]))
    assert (now(table.brakka).credits, now(table.brakka).vitality) == (2, 7)
    corrections.reveal(table.master, credit), corrections.reveal(table.master, recovery)
    assert (now(table.brakka).credits, now(table.brakka).vitality) == (1, 12)


def test_durability_drops_only_when_someone_says_so(table):
    gun = table.give(table.kaylia, "Gun", "Pistol", wears_out=1, durability=3)
    entry = small_rolls.roll_durability(table.ana, gun, Throw(faces=[4]))
    assert (entry.roll.outcome, now(gun).durability) == ("failure", 3)
    table.post(table.ana, "solar_blades:lose_one", entry)
    assert now(gun).durability == 2


def test_the_smart_repair_at_half_difficulty(table):
    assert table.test(difficulty=5, repair=True).roll.difficulty == 2
    with pytest.raises(Refused):
        table.test(hero=table.brakka, repair=True)
