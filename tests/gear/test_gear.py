import pytest

from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.feed.undo import undo
from characters.gear import services as holdings
from characters.gear.models import Counter, Item, SavedRoll
from characters.ledger.audit import audit
from rolls.models import Roll
from tests.support.cast import now
from tests.support.forms import form_on


def carried(figure):
    return list(Item.objects.filter(figure=figure, held=1).values_list("name", "quantity"))


def test_the_sort_fills_in_the_books_figures_and_edits_can_be_undone(table):
    table.post(
        table.ana, "add_holding", table.kaylia, "item", name="Dawn", sort="Solar Blade", quantity=1, durability=4
    )
    blade = Item.objects.get()
    assert (blade.wielded, blade.damage, blade.load, blade.durability) == ("melee", "1d6!", 1, 4)
    form = form_on(table.read(table.ana, "holding", blade))
    assert "dice" in table.post(table.ana, "holding", blade, **form | {"damage": "lots"}).text.lower()
    table.post(table.ana, "holding", blade, **form | {"damage": "2D6", "name": "Dusk"})
    assert (now(blade).damage, now(blade).durability) == ("2d6", 4)
    undo(table.ana, Entry.objects.filter(kind="ledger").latest("id"))
    assert (now(blade).name, now(blade).damage) == ("Dawn", "1d6!")
    undo(table.ana, holdings.remove(table.ana, blade))
    assert carried(table.kaylia) == [("Dawn", 1)] and audit(table.campaign) == []


def test_items_pass_through_the_stash_and_undo_never_copies_one(table):
    stash, kits = table.campaign.stash, table.give(table.kaylia, "Medkit", quantity=3)
    first = holdings.hand(table.ana, kits, stash, 2)
    table.post(table.ben, "hand_item", Item.objects.get(figure=stash), receiver=table.brakka.key, quantity=1)
    assert [carried(each) for each in (table.kaylia, stash, table.brakka)] == [[("Medkit", 1)]] * 3
    with pytest.raises(Refused, match="in the way: “Handed Medkit to Brakka”"):
        undo(table.master, first)
    undo(table.master, holdings.hand(table.ana, kits, table.brakka, 1))
    assert [carried(each) for each in (table.kaylia, table.brakka)] == [[("Medkit", 1)]] * 2
    with pytest.raises(Refused, match="only 1"):
        holdings.hand(table.ana, kits, stash, 2)
    assert audit(table.campaign) == []


def test_worn_armour_caps_agility_and_takes_off_damage(table):
    vest, plate = table.give(table.brakka, "Vest", "Light armour"), table.give(table.brakka, "Plate", "Heavy armour")
    holdings.wear(table.ben, vest, True)
    assert table.test("agility", hero=table.brakka).roll.score == 15
    holdings.wear(table.ben, plate, True)
    assert table.test("agility", hero=table.brakka).roll.score == 13 and not now(vest).worn
    assert "Heavy armour: a Negative Die" in table.read(table.ben, "enter")
    table.post(table.ben, "damage", table.brakka, quick=5, less_armour="on")
    assert now(table.brakka).vitality == 15


def test_load_past_physique_suggests_a_negative_die(table):
    table.give(table.kaylia, "Cloak", "Clothes or a container")
    ore = table.give(table.kaylia, "Ore", quantity=13)
    assert "Overloaded" not in table.read(table.ana, "enter")
    table.post(table.ana, "step_holding", ore, stat="quantity", by=1)
    assert "Overloaded" in table.read(table.ana, "enter") and "Load 14 of 13" in table.read(table.ana, "my_gear")


def test_a_counter_keeps_within_its_maximum(table):
    table.post(table.ana, "add_holding", table.kaylia, "counter", name="Cells", value=1, maximum=1)
    steps = [table.post(table.ana, "step_holding", Counter.objects.get(), stat="value", by=by) for by in (1, -1, -1)]
    assert [each.status_code for each in steps] == [422, 204, 422]


def test_a_saved_roll_has_its_name_and_the_pages_audience(table, faces):
    table.post(table.ana, "add_holding", table.kaylia, "saved-roll", name="Scrounge", notation="2D6 + 1")
    faces(3, 4)
    table.post(table.ana, "roll_saved", SavedRoll.objects.get(), audience="private")
    roll = Roll.objects.get()
    assert (roll.tested, roll.total, roll.entry.audience) == ("Scrounge", 8, "private")


def test_dice_that_grow_too_long_when_spelled_out_are_refused(table):
    sent = {"name": "Many", "notation": "+".join(["d%"] * 20)}
    assert "up to 60 characters" in table.post(table.ana, "add_holding", table.kaylia, "saved-roll", **sent).text
    assert not SavedRoll.objects.exists()


def test_undo_does_not_put_on_a_second_armour(table):
    vest, plate = table.give(table.kaylia, "Vest", "Light armour"), table.give(table.kaylia, "Plate", "Heavy armour")
    holdings.wear(table.ana, vest, True)
    taken_off = holdings.wear(table.ana, vest, False)
    holdings.wear(table.ana, plate, True)
    undo(table.master, taken_off)
    assert (now(vest).worn, now(plate).worn) == (0, 1)


def test_credit_points_are_gained_and_spent_without_a_minus_key(table):
    for direction, amount in (("gain", 120), ("spend", 20), ("spend", 101)):
        last = table.post(table.ana, "solar_blades:credit_points", table.kaylia, direction=direction, amount=amount)
    assert now(table.kaylia).credit_points == 100 and "only 100" in last.text
