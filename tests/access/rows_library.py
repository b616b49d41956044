from characters.library.models import LibraryGear, LibraryOpponent
from tests.access.row import MASTER, OWNER, SEATED, Row


def opponent(table):
    attacks = [{"name": "Rasp", "damage": "1d4", "against": "agility"}]
    return [LibraryOpponent.objects.create(campaign=table.campaign, name="Hull Leech", vitality="1d4", attacks=attacks)]


def gear(table):
    return [LibraryGear.objects.create(campaign=table.campaign, name="Mag boots", is_open=True)]


def stocked(table):
    opponent(table)
    gear(table)
    return []


ROWS = [
    Row("library", MASTER, stocked),
    Row("change_library", MASTER, stocked, {"all": "1", "do": "remove"}),
    Row("new_library_opponent", MASTER),
    Row("library_opponent", MASTER, opponent),
    Row("new_library_gear", MASTER),
    Row("library_gear", MASTER, gear),
    Row("save_to_library", MASTER, lambda t: [t.opponent()]),
    Row("bring_from_library", MASTER, stocked),
    Row("upload_library", MASTER, lambda t: ["opponents"]),
    Row("library_csv", MASTER, lambda t: ["gear"], is_page=False),
    Row("download_pack", MASTER, stocked, is_page=False),
    Row("import_pack", MASTER),
    Row("copy_library", MASTER),
    Row("pick_gear", OWNER, lambda t: gear(t) and [t.kaylia]),
    Row("pick_gear", SEATED, lambda t: [t.campaign.stash]),
]
