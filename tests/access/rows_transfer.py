from campaign.campaigns import archiving
from starledger.transfer.models import Import
from tests.access.row import MASTER, OWNER, SEATED, Row
from tests.transfer.support import offered, sheet_exported


def deleted(table):
    archiving.delete(table.master)
    return [table.campaign]


def arrival(table):
    table.give(table.kaylia, "Gun", "Pistol")
    return [offered(table.ana, sheet_exported(table.kaylia))]


ROWS = [
    Row("export_character", OWNER, lambda t: [t.kaylia], is_page=False),
    Row("move_character", SEATED, lambda t: arrival(t) and []),
    Row("arrival", OWNER, arrival),
    Row("approve_arrival", MASTER, arrival, {}),
    Row("dismiss_arrival", OWNER, arrival, {}),
    Row("archive_campaign", MASTER, post={"archived": "yes"}),
    Row("delete_campaign", MASTER, post={}),
    Row("bring_back_campaign", MASTER, deleted, {}),
    Row("export_campaign", MASTER, is_page=False),
    Row("import_campaign", MASTER),
    Row("import_progress", MASTER, lambda t: [Import.objects.create(owner=t.master.user, percent=40)]),
]
