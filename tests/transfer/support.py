import io
import json

from django.apps import apps

from starledger.demo.campaigns import DEMOS
from starledger.transfer import character_imports, sheet_file
from starledger.transfer.exporting import export_campaign
from starledger.transfer.importing import import_campaign
from starledger.transfer.models import Import
from tests.support.factories import UserFactory


def importer(username=None):
    return UserFactory(name="Ivo", username=username, may_create_campaigns=True)


def demo_of(game):
    return DEMOS[game](importer())


def exported(campaign):
    return b"".join(export_campaign(campaign))


def as_file(content):
    return io.BytesIO(content if isinstance(content, bytes) else json.dumps(content).encode())


def imported(content, owner=None):
    return import_campaign(owner or importer(), as_file(content))


def sheet_exported(sheet):
    return b"".join(sheet_file.export_sheet(sheet.campaign.game.sheet_of(sheet)))


def offered(seat, content):
    character_imports.offer(seat, sheet_file.read_rows(as_file(content)))
    return seat.arrivals.last()


def rows_of(document, name, /, **where):
    return [row for row in document["rows"] if row["type"] == name and where.items() <= row.items()]


def database():
    """Every row on the server, less the reports of imports."""
    models = [model for model in apps.get_models() if model is not Import]
    return {model: list(model._base_manager.order_by("pk").values_list()) for model in models}
