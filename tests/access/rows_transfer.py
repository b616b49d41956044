from campaign.services import shelving
from characters.transfer.models import Import
from tests.access.row import MASTER, Row


def deleted(table):
    shelving.delete(table.master)
    return [table.campaign]


ROWS = [
    Row("archive_campaign", MASTER, post={"archived": "yes"}),
    Row("delete_campaign", MASTER, post={}),
    Row("bring_back_campaign", MASTER, deleted, {}),
    Row("export_campaign", MASTER, is_page=False),
    Row("import_campaign", MASTER),
    Row("import_progress", MASTER, lambda t: [Import.objects.create(owner=t.master.user, percent=40)]),
]
