import pytest

from campaign.feed.undo import InTheWay, undo
from characters.encounters.models import Loot
from characters.encounters.services import parcels
from characters.gear.models import Item
from characters.library.models import LibraryGear
from tests.encounters.support import parcel_of
from tests.support.cast import now


@pytest.fixture
def parcel(table):
    sabre = LibraryGear.objects.create(campaign=table.campaign, name="Sabre", wielded="melee", damage="1d8")
    money = Loot(is_money=True, name="Credit Points", quantity=120)
    return parcel_of(table, Loot(gear=sabre), Loot(name="Chart", quantity=2), money)


def held_by(figure):
    return list(Item.objects.filter(figure=figure, held=1).values_list("name", "quantity", "damage"))


def test_give_puts_it_on_a_sheet_and_undo_back_in_the_parcel(table, parcel):
    loot = parcels.ungiven(parcel)
    entry = parcels.give(table.master, parcel, loot, table.kaylia)
    assert held_by(table.kaylia) == [("Sabre", 1, "1d8"), ("Chart", 2, "")]
    assert (now(table.kaylia).credit_points, parcels.ungiven(parcel)) == (120, [])
    undo(table.master, entry)
    assert (held_by(table.kaylia), now(table.kaylia).credit_points, parcels.ungiven(parcel)) == ([], 0, loot)


def test_a_part_goes_to_the_stash_once(table, parcel):
    data = {"loot": [parcel.loot.last().key], "receiver": table.campaign.stash.key}
    assert table.post(table.master, "give_parcel", parcel, **data).status_code == 204
    assert "left the parcel already" in table.post(table.master, "give_parcel", parcel, **data).text
    assert held_by(table.campaign.stash) == [("Credit Points", 120, "")]
    assert len(parcels.ungiven(parcel)) == 2


def test_redo_does_not_give_the_same_loot_twice(table, parcel):
    loot = parcels.ungiven(parcel)
    undoing = undo(table.master, parcels.give(table.master, parcel, loot, table.kaylia))
    again = parcels.give(table.master, parcel, loot[:1], table.brakka)
    with pytest.raises(InTheWay) as refusal:
        undo(table.master, undoing)
    assert refusal.value.entry == again
