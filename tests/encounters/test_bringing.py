import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.exceptions import Refused
from campaign.feed.undo import InTheWay, undo
from characters.combat.models import Opponent
from characters.combat.services import fights, opponents
from characters.gear.models import Item
from characters.ledger.audit import audit
from characters.library.bringing import Group, bring_out, give
from characters.library.models import LibraryGear
from characters.sheets import services as sheets
from tests.encounters.support import in_library, on_the_table
from tests.transfer.support import exported, imported


def test_one_undo_takes_all_back_and_redo_restores_the_same_dice(table):
    rat = in_library(table, "Rat", vitality="10d20")
    entry = bring_out(table.master, [Group(rat, 2, hidden=True), Group(rat, 3, hidden=False)])
    first = on_the_table(table)
    assert [(name, hidden) for name, hidden, _ in first] == [(f"Rat {n}", n > 3) for n in range(1, 6)]
    assert len({vitality for *_, vitality in first}) > 1
    seen = table.read(table.ana, "table")
    assert "Rat 1 to 3 appear." in seen
    assert "Rat 4" not in seen

    undoing = undo(table.master, entry)
    opponents.put_away(table.master, list(Opponent.objects.all()), away=False)
    assert on_the_table(table) == []
    assert "Rat" not in table.read(table.ana, "table") + table.read(table.master, "put_away_list")

    undo(table.master, undoing)
    assert on_the_table(table) == first
    assert table.read(table.ana, "table").count("Rat 1 to 3 appear.") == 1
    assert audit(table.campaign) == []


def test_undo_names_the_entry_that_needs_an_opponent(table):
    entry = bring_out(table.master, [Group(in_library(table, "Rat"), hidden=False)])
    wound = sheets.damage(table.master, Opponent.objects.get(), 1)
    with pytest.raises(InTheWay) as refusal:
        undo(table.master, entry)
    assert refusal.value.entry == wound

    healed = undo(table.master, wound)
    undo(table.master, entry)
    with pytest.raises(Refused, match="taken back since"):
        undo(table.master, healed)


def test_a_place_in_a_fight_is_in_the_way(table):
    entry = bring_out(table.master, [Group(in_library(table, "Rat"))])
    fights.set_order(table.master, [table.kaylia, Opponent.objects.get()])
    with pytest.raises(InTheWay, match="A fight begins"):
        undo(table.master, entry)


def test_redo_makes_no_second_opponent_of_one_name(table):
    rats = [Group(in_library(table, "Rat"), 2)]
    undoing = undo(table.master, bring_out(table.master, rats))
    again = bring_out(table.master, rats)
    with pytest.raises(InTheWay) as refusal:
        undo(table.master, undoing)
    assert refusal.value.entry == again


def test_each_further_opponent_costs_only_its_own_two_rows(table, one_minute):
    def queries(name, count):
        group = Group(in_library(table, name), count, hidden=False)
        with CaptureQueriesContext(connection) as made:
            bring_out(table.master, [group])
        return len(made)

    queries("Gnat", 1)
    assert queries("Rat", 8) - queries("Bat", 2) <= 2 * 6


def test_a_player_takes_only_open_gear(table):
    rope = LibraryGear.objects.create(campaign=table.campaign, name="Rope", durability=3)
    with pytest.raises(Refused, match="no longer on offer"):
        give(table.ana, rope, table.kaylia)
    entry = give(table.master, rope, table.kaylia, 2)
    assert list(Item.objects.values_list("name", "quantity", "durability", "held")) == [("Rope", 2, 3, 1)]
    undo(table.master, entry)
    assert not Item.objects.get().held


def test_hidden_namesakes_leave_no_gap_in_the_numbers_of_a_second_wave(table):
    def out():
        return [(name, hidden) for name, hidden, _ in on_the_table(table)]

    rat = in_library(table, "Rat")
    bring_out(table.master, [Group(rat, 2, hidden=False), Group(rat, 1, hidden=True)])
    before = out()
    entry = bring_out(table.master, [Group(rat, 2, hidden=False)])
    after = [("Rat 1", False), ("Rat 2", False), ("Rat 5", True), ("Rat 3", False), ("Rat 4", False)]
    assert out() == after
    seen = table.read(table.ana, "table")
    assert "Rat 3 and 4 appear." in seen and "Rat 5" not in seen and "Renumbered" not in seen

    undoing = undo(table.master, entry)
    assert out() == before
    undo(table.master, undoing)
    assert out() == after
    assert audit(imported(exported(table.campaign))) == []


def test_an_opponent_revealed_alone_takes_the_lowest_number(table):
    entry = bring_out(table.master, [Group(in_library(table, "Rat"), 4)])
    sighting = opponents.reveal(table.master, [Opponent.objects.get(name="Rat 3")])
    found = [(name, hidden) for name, hidden, _ in on_the_table(table)]
    assert found == [("Rat 3", True), ("Rat 2", True), ("Rat 1", False), ("Rat 4", True)]
    seen = table.read(table.ana, "table")
    assert "Rat 1" in seen and "Rat 3" not in seen
    undo(table.master, sighting)
    undo(table.master, entry)
    assert on_the_table(table) == [] and audit(imported(exported(table.campaign))) == []
