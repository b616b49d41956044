from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection, transaction
from django.db.models import Model

from campaign.accounts.models import User
from starledger.backups import versions
from starledger.server.data_folder import MOVED, sole_use

SOURCE = "sqlite"
# A row may hold a picture.
BATCH = 50


class Command(BaseCommand):
    help = "Copy everything in the data folder's SQLite database to the empty PostgreSQL database at DATABASE_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database that is to receive the data.")
        with sole_use(settings.DATA_DIR):
            versions.require_data(SOURCE)
            call_command("migrate", verbosity=0)
            if User.objects.exists():
                raise CommandError("The PostgreSQL database has accounts in it already. Nothing was changed.")
            call_command("migrate", database=SOURCE, verbosity=0)
            rows = _copy_everything()
            (settings.DATA_DIR / MOVED).touch()
        self.stdout.write(f"Copied {rows:,} rows. {settings.SQLITE_FILE} is kept, and no longer used.")


@transaction.atomic
def _copy_everything() -> int:
    """Foreign keys are checked at the commit, so the order of the tables does not matter."""
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    tables = ", ".join(f'"{model._meta.db_table}"' for model in models)
    with connection.cursor() as cursor:
        # Migrating has filled Django's own tables, perhaps with other ids.
        cursor.execute(f"TRUNCATE {tables}")
        rows = sum(map(_copy_table, models))
        for model in models:
            _reset_sequence(model)
        cursor.execute("ANALYZE")
    return rows


def _reset_sequence(model: type[Model]) -> None:
    """New rows must get ids above those that were copied."""
    if key := model._meta.auto_field:
        table = f'"{model._meta.db_table}"'
        statement = f'SELECT setval(pg_get_serial_sequence(%s, %s), max("{key.column}")) FROM {table}'
        with connection.cursor() as cursor:
            cursor.execute(statement, [table, key.column])


def _copy_table(model: type[Model]) -> int:
    fields = model._meta.local_concrete_fields
    rows = model._base_manager.using(SOURCE).order_by().values_list(*(field.attname for field in fields))
    columns = ", ".join(f'"{field.column}"' for field in fields)
    with connection.cursor() as cursor:
        with cursor.copy(f'COPY "{model._meta.db_table}" ({columns}) FROM STDIN') as copy:
            for row in rows.iterator(BATCH):
                copy.write_row([field.get_db_prep_save(v, connection) for field, v in zip(fields, row, strict=True)])
        return cursor.rowcount
