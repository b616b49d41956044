from campaign.campaigns import archiving
from characters.gear.models import Item
from tests.history.support import get, words_of
from tests.transfer.support import offered, sheet_exported


def test_only_the_armour_that_is_worn_says_so(table):
    for name in ("Mail", "Vest"):
        table.give(table.kaylia, name, armour=2)
    table.post(table.ana, "wear", Item.objects.get(name="Mail"), worn="yes")
    table.post(table.ana, "wear", Item.objects.get(name="Vest"), worn="no")
    words = words_of(get(table, table.ana, "gear", table.kaylia))
    assert "Mail Armour 2, worn Take off" in words and "Vest Armour 2 Wear" in words


def test_an_archived_campaign_offers_nothing_that_would_be_refused(table):
    table.give(table.kaylia, "Mail", armour=2)
    table.post(table.master, "solar_blades:ask", test="agility")
    arrival = offered(table.ana, sheet_exported(table.kaylia))
    offers = [
        (("sheet", table.kaylia), ">Answer<"),
        (("sheet", table.kaylia), ">Damage<"),
        (("sheet", table.kaylia), "Edit the sheet"),
        (("sheet", table.kaylia), "Dice or message"),
        (("table",), ">Answer<"),
        (("history",), ">Answer<"),
        (("gear", table.kaylia), "Add an </span>Item"),
        (("gear", table.kaylia), 'name="worn"'),
        (("gear", table.kaylia), "Gain or spend"),
        (("move_character",), "Ask for approval"),
        (("arrival", arrival), "Withdraw"),
    ]
    for archived in (False, True):
        archiving.set_archived(table.master, archived)
        assert [offer in table.read(table.ana, *page) for page, offer in offers] == [not archived] * len(offers)
