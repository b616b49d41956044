import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.exceptions import Refused
from campaign.feed.undo import InTheWay, undo
from characters.adventures.services import adventures
from characters.combat.services import fights
from characters.encounters.models import Loot, Member
from characters.encounters.services import preparing, starting
from characters.initiative import ordering
from characters.library.models import LibraryOpponent
from rolls import dice_source
from tests.encounters.support import encounter_of, in_library, on_the_table, parcel_of
from tests.support.forms import form_on
from tests.support.raiders import RaiderTable


def order(table):
    fight = fights.current(table.campaign)
    return fight and [each.name for each in fights.order_of(fight)]


@pytest.fixture
def ambush(table):
    return encounter_of(table, (in_library(table, "Thug"), 2, False), (in_library(table, "Sniper", rank=9), 1, True))


def test_it_brings_out_only_its_own_and_one_undo_takes_it_all_back(table, ambush):
    table.opponent("Bystander", hidden=True)
    ordering.choose(table.master, "roll")
    entry = starting.start(table.master, ambush)
    first = order(table)
    assert sorted(first) == ["Brakka", "Kaylia", "Sniper", "Thug 1", "Thug 2"]
    assert [name for name, hidden, _ in on_the_table(table) if hidden] == ["Bystander", "Sniper"]
    seen = table.read(table.ana, "table")
    assert "order rolls" in seen
    assert not any(word in seen for word in ("Sniper", "Dock ambush", "Order by"))

    undoing = undo(table.master, entry)
    assert (order(table), len(on_the_table(table))) == (None, 1)
    undo(table.master, undoing)
    assert order(table) == first


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("hand", "Kaylia Brakka Thug Thug Sniper"),
        ("score", "Sniper Brakka Thug Thug Kaylia"),
        ("roll", "Sniper Kaylia Thug Brakka Thug"),
        ("party_first", "Kaylia Brakka Thug Thug Sniper"),
        ("opponents_first", "Thug Thug Sniper Kaylia Brakka"),
    ],
)
def test_each_way_to_order(table, ambush, monkeypatch, method, expected):
    # Kaylia's 8 + 12 ties with the second thug's 11 + 9.
    faces = iter([12, 1, 2, 9, 5])
    monkeypatch.setattr(dice_source, "random_face", lambda sides: next(faces))
    ordering.choose(table.master, method)
    starting.start(table.master, ambush)
    assert [name.split()[0] for name in order(table)] == expected.split()


def test_lightraiders_roll_a_d10_and_their_enemies_a_d8(db, monkeypatch):
    table = RaiderTable()
    monkeypatch.setattr(dice_source, "random_face", lambda sides: sides)
    ordering.choose(table.master, "roll")
    entry = starting.start(table.master, encounter_of(table, (in_library(table, "Orc", rank=5), 1, False)))
    assert "Corwin 14 (10 + 4), Orc 13 (8 + 5)" in entry.follow_ups.get(kind="lineup").text


def test_start_a_fight_remembers_its_method_and_a_later_nudge_does_not(table):
    keys = [each.key for each in (table.kaylia, table.opponent(), table.brakka)]
    table.post(table.master, "set_order", order=keys, method="score")
    assert order(table) == ["Brakka", "Death Bot", "Kaylia"]
    assert 'value="hand" selected' in table.read(table.master, "set_order")
    table.post(table.master, "set_order", order=keys, method="hand")
    assert fights.current(table.campaign).acting.name == "Kaylia"
    fights.end(table.master)
    assert 'value="score" selected' in table.read(table.master, "set_order")


def test_reinforcements_join_and_leave(table, ambush):
    fights.set_order(table.master, [table.kaylia, table.opponent()])
    fights.next_turn(table.master, table.kaylia)
    entry = starting.start(table.master, ambush)
    assert order(table) == ["Kaylia", "Death Bot", "Thug 1", "Thug 2", "Sniper"]
    fights.next_turn(table.master, fights.current(table.campaign).acting)
    with pytest.raises(InTheWay, match="Turns have been taken"):
        undo(table.master, entry)
    fights.previous_turn(table.master)
    undo(table.master, entry)
    assert order(table) == ["Kaylia", "Death Bot"]


def test_a_stale_tap_starts_nothing_twice_but_again_does(table, ambush):
    entry = starting.start(table.master, ambush)
    assert "started already" in table.post(table.master, "start_encounter", ambush).text
    assert table.post(table.master, "start_encounter", ambush, after=entry.key).status_code == 204
    assert order(table)[-3:] == ["Thug 3", "Thug 4", "Sniper 2"]


def test_a_removed_encounter_says_so_and_can_come_back(table, ambush):
    table.post(table.master, "remove_encounter", ambush)
    assert "has been removed" in table.post(table.master, "start_encounter", ambush).text
    table.post(table.master, "remove_encounter", ambush, removed="no")
    LibraryOpponent.objects.update(removed=True)
    starting.start(table.master, ambush)
    assert len(on_the_table(table)) == 3


def test_an_opponent_typed_on_the_spot_joins_the_library_unless_it_is_refused(table, ambush):
    typed = {"name": "Eel", "rank": 2, "vitality": "2d4", "armour": 0, "attack0_damage": "1d6"}
    assert "up to 30 opponents" in table.post(table.master, "type_member", ambush, count=28, **typed).text
    assert table.post(table.master, "type_member", ambush, count=27, **typed).status_code == 204
    assert str(ambush.members.last()) == "27 × Eel"
    with pytest.raises(Refused):
        preparing.add_member(table.master, ambush, LibraryOpponent.objects.get(name="Eel"), 1)


def test_a_stale_form_changes_only_what_was_changed_on_it(table, ambush):
    member = ambush.members.first()
    form = form_on(table.read(table.master, "edit_member", member))
    preparing.change_member(table.master, member, {"hidden": True})
    table.post(table.master, "edit_member", member, **form | {"count": 5})
    assert Member.objects.values_list("count", "hidden").get(pk=member.pk) == (5, True)


def test_the_table_costs_the_same_however_much_is_prepared(table, ambush):
    def queries():
        parcel_of(table, Loot(name="Gem"), Loot(name="Map"))
        encounter_of(table, (LibraryOpponent.objects.first(), 2, False))
        with CaptureQueriesContext(connection) as made:
            assert "Start Dock ambush" in table.read(table.master, "table")
        return len(made)

    queries()
    assert queries() == queries()


def test_redo_does_not_bring_a_fight_back_past_the_end_of_its_adventure(table, ambush):
    session = table.start()
    undoing = undo(table.master, starting.start(table.master, ambush))
    adventures.close(table.master, session.adventure, session, adventures.Verdict("complete"))
    with pytest.raises(InTheWay, match="could not have gone on"):
        undo(table.master, undoing)
    assert order(table) is None
