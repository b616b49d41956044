import json

from characters.library.models import LibraryGear, LibraryOpponent
from tests.tables.support import make


def test_a_ticked_table_takes_along_what_its_results_name_and_no_more(table):
    for name in ("Void Cultist", "Cult"):
        LibraryOpponent.objects.create(campaign=table.campaign, name=name, rank=1, vitality="4")
    LibraryGear.objects.create(campaign=table.campaign, name="Star Chart")
    make(table, "Loot", "A [[star chart]]\nBack to the [[Docks]]")
    make(table, "Omens")
    docks = make(table, "Docks", "Two void cultists with [[Loot]]\nBad omens")
    pack = table.client(table.master).get(table.url("download_pack"), {"pick": docks.key})
    contents = json.loads(pack.content)["contents"]
    names = sorted(row["name"] for rows in contents.values() for row in rows)
    assert names == ["Docks", "Loot", "Star Chart", "Void Cultist"]
