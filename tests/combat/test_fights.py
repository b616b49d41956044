import pytest

from campaign.exceptions import NotAllowed, Refused
from campaign.feed.cards import latest_key
from campaign.feed.models import Entry
from campaign.feed.undo import undo
from characters.combat.models import Opponent
from characters.combat.services import damage, fights, opponents
from characters.games.solar_blades.services import attribute_tests
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.gear import services as holdings
from characters.gear.models import Condition
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from rolls.dice_source import Throw
from rolls.services import corrections, rolling
from tests.support.cast import now
from tests.support.forms import form_on


def strike(table, hero, foe, face, weapon=None, mode="plain"):
    throw = Throw(faces=face if isinstance(face, list) else [face])
    return attribute_tests.attack(hero.player, hero, weapon, foe, Circumstances(mode=mode), throw)


def test_four_at_once_are_numbered_and_hidden(table):
    data = {"name": "Death Bot", "count": 4, "rank": 3, "max_vitality": 8, "armour": 1, "attack0_damage": "1D6"}
    table.post(table.master, "add_opponent", **data)
    table.post(
        table.master, "add_opponent", **form_on(table.read(table.master, "copy_opponent", Opponent.objects.first()))
    )
    bots = list(Opponent.objects.all())
    assert [(bot.name, bot.hidden, bot.attacks.get().damage) for bot in bots] == [
        (f"Death Bot {n}", True, "1d6") for n in range(1, 6)
    ]


def test_revealing_shows_the_name_and_sharing_the_numbers(table):
    foe = table.opponent(vitality=77, hidden=True)
    table.post(table.master, "reveal_opponents")
    sheets.damage(table.master, foe, 1)
    assert "Death Bot" in table.read(table.ana, "table") and ">/77" not in table.read(table.ana, "table")
    table.post(table.master, "share_numbers", foe, shared="yes")
    assert ">76</b>/77" in table.read(table.ana, "table")


def test_a_reveal_made_by_mistake_can_be_taken_back_until_play_names_it(table):
    foe = table.opponent()
    undo(table.master, Entry.objects.get(kind="sighting"))
    assert "Death Bot" not in table.read(table.ana, "table")
    sighting = opponents.reveal(table.master, [foe])
    strike(table, table.kaylia, foe, 10)
    with pytest.raises(Refused, match="cannot be hidden again"):
        undo(table.master, sighting)


def test_a_hit_offers_damage_which_is_applied_once_less_armour_and_undone(table):
    foe, gun = table.opponent(rank=3, vitality=80, armour=1), table.give(table.kaylia, "Gun", "Rifle")
    attack = strike(table, table.kaylia, foe, 5, gun)
    assert (attack.roll.tested, attack.roll.difficulty) == ("Agility", 2)
    rolled = damage.roll_damage(table.ana, attack, faces=[4])
    applied = damage.apply_damage(table.ana, rolled)
    assert now(foe).vitality == 76
    for again in (lambda: damage.roll_damage(table.ana, attack), lambda: damage.apply_damage(table.master, rolled)):
        with pytest.raises(Refused, match="already"):
            again()
    seen = table.read(table.ben, "table")
    assert "Took the damage" in seen and "80 → 76" not in seen and "Took 4" not in seen and "1 armour" not in seen
    assert "5 less 1 armour" in table.read(table.master, "table")
    undo(table.ana, applied)
    assert now(foe).vitality == 80 and audit(table.campaign) == []


def test_only_the_overlord_can_ignore_armour(table):
    foe = table.opponent(armour=2)
    rolled = damage.roll_damage(table.ana, strike(table, table.kaylia, foe, 10), faces=[3])
    assert ["Ignore armour" in table.read(seat, "table") for seat in (table.ana, table.master)] == [False, True]
    assert table.post(table.ana, "apply_damage", rolled, past_armour="on").status_code == 403
    table.post(table.master, "apply_damage", rolled, past_armour="on")
    assert now(foe).vitality == 5


def test_repeating_an_attack_needs_the_weapon_and_a_standing_target(table):
    foe, gun = table.opponent(), table.give(table.kaylia, "Gun", "Pistol")
    repeated = rolling.repeat(table.ana, strike(table, table.kaylia, foe, 5, gun))
    handed = holdings.hand(table.ana, gun, table.brakka, 1)
    with pytest.raises(Refused, match="no longer on this sheet"):
        rolling.repeat(table.ana, repeated)
    undo(table.ana, handed)
    sheets.damage(table.master, foe, 99)
    with pytest.raises(Refused, match="Pick another target"):
        rolling.repeat(table.ana, repeated)


@pytest.mark.parametrize(("wounds", "left"), [(0, 16), (3, 13), (8, 0)])
def test_making_an_opponent_tougher_keeps_its_wounds(table, wounds, left):
    foe = table.opponent(vitality=8)
    sheets.damage(table.master, foe, wounds)
    opponents.edit(table.master, foe, {"max_vitality": 16})
    assert now(foe).vitality == left
    opponents.edit(table.master, foe, {"max_vitality": 8})
    assert now(foe).vitality == 8 - wounds


def test_going_back_over_the_fallen_counts_a_condition_once(table):
    foe = table.opponent()
    holdings.add(table.master, table.kaylia, Condition, {"name": "Poisoned", "rounds": 3})
    fights.set_order(table.master, [table.kaylia, foe, table.brakka])
    for each in (table.kaylia, foe):
        fights.next_turn(table.master, each)
    sheets.damage(table.master, foe, 99)
    for _ in range(2):
        fights.previous_turn(table.master)
    fights.next_turn(table.master, table.kaylia)
    assert Condition.objects.get().rounds == 2


def test_a_miss_deals_nothing_and_a_critical_may_deal_the_maximum_too(table):
    foe, maul = table.opponent(), table.give(table.brakka, "Maul", "Large melee weapon")
    with pytest.raises(Refused, match="Only a hit"):
        damage.roll_damage(table.ben, strike(table, table.brakka, foe, 2, maul))
    with pytest.raises(Refused, match="Only a critical"):
        damage.roll_damage(table.ben, strike(table, table.brakka, foe, 14, maul), critical=True)
    rolled = damage.roll_damage(table.ben, strike(table, table.brakka, foe, 15, maul), critical=True, faces=[3])
    assert rolled.roll.total == (6 + 1 + 1) + (3 + 1 + 1)


def test_the_damage_of_a_blind_hit_does_not_tell_the_roller_that_it_hit(table):
    throw = Throw("blind", [10])
    attack = attribute_tests.attack(table.ana, table.kaylia, None, table.opponent(), Circumstances(), throw)
    cursor = latest_key(table.ana)
    damage.apply_damage(table.master, damage.roll_damage(table.master, attack))
    assert latest_key(table.ana) == cursor


def test_a_used_result_cannot_be_switched_and_a_miss_deals_no_damage(table):
    foe = table.opponent()
    attack = strike(table, table.kaylia, foe, [5, 3], mode="positive")
    applied = damage.apply_damage(table.ana, damage.roll_damage(table.ana, attack, faces=[3]))
    with pytest.raises(Refused):
        corrections.switch_die(table.ana, attack, 3)
    corrections.amend(table.master, attack, difficulty=6)
    assert (now(foe).vitality, now(applied).struck) == (8, True)
    corrections.amend(table.master, attack, difficulty=0)
    assert now(foe).vitality == 5


@pytest.mark.parametrize("hidden", [False, True])
def test_an_opponent_attacks_by_its_own_rule(table, hidden):
    foe = table.opponent("Void Demon", rank=3, hidden=hidden)
    holdings.wear(table.ana, table.give(table.kaylia, "Vest", "Light armour"), True)
    attack = opponents.attack(table.master, foe.attacks.get(), table.kaylia, "plain", Throw(faces=[7]))
    assert (attack.roll.total, attack.roll.score, attack.roll.outcome) == (9, 8, "success")
    damage.apply_damage(table.master, damage.roll_damage(table.master, attack, faces=[4]))
    history = table.read(table.ana, "number", table.kaylia, "vitality")
    assert "Vitality 14 → 11" in history and ("Changed in secret" in history) == hidden
    assert ("Void Demon" in table.read(table.ana, "table")) != hidden


def test_turns_rounds_and_conditions_go_forward_and_back(table):
    fallen, foe = table.opponent("Fallen"), table.opponent()
    table.post(table.master, "set_order", order=[table.kaylia.key, fallen.key, foe.key])
    sheets.damage(table.master, fallen, 99)

    def state():
        fight = fights.current(table.campaign)
        return fight.round, fight.acting.name, Condition.objects.get().held

    assert "Your turn" in table.read(table.ana, "enter") and "Your turn" not in table.read(table.ben, "enter")
    with pytest.raises(NotAllowed):
        fights.next_turn(table.ben, table.kaylia)
    fights.next_turn(table.ana, table.kaylia)
    with pytest.raises(Refused, match="ended already"):
        fights.next_turn(table.master, table.kaylia)
    holdings.add(table.master, table.kaylia, Condition, {"name": "Stunned", "rounds": 1})
    assert state() == (1, "Death Bot", 1)
    fights.next_turn(table.master, foe)
    assert state() == (2, "Kaylia", 1)
    fights.next_turn(table.ana, table.kaylia)
    assert state() == (2, "Death Bot", 0) and "Stunned ends" in table.read(table.ben, "table")
    fights.previous_turn(table.master)
    assert state() == (2, "Kaylia", 1)
    fights.previous_turn(table.master)
    assert state() == (1, "Death Bot", 1)
    undo(table.master, fights.end(table.master))
    fights.set_order(table.master, [table.brakka, table.kaylia])
    assert state() == (1, "Brakka", 1) and audit(table.campaign) == []


@pytest.mark.parametrize("page", ["copy_opponent", "save_to_library"])
@pytest.mark.parametrize(("name", "offered"), [("Cultist 3", "Cultist"), ("HK-47", "HK-47"), ("R2", "R2")])
def test_a_copy_drops_only_a_number_that_stands_by_itself(table, page, name, offered):
    assert form_on(table.read(table.master, page, table.opponent(name)))["name"] == offered
