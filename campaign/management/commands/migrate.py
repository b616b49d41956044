from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.commands import migrate
from django.db import connections

from campaign.storage import backups, versions

POSTGRES_LOCK = 0x57A1


class Command(migrate.Command):
    help = "Bring the database up to date. On SQLite a backup is made first."

    def handle(self, *args: Any, **options: Any) -> None:
        alias = options["database"]
        with _one_at_a_time(alias):
            applied = versions.applied_in(alias)
            changes = versions.missing_from(applied) or options["migration_name"]
            only_looking = options["plan"] or options["check_unapplied"]
            if applied and changes and not only_looking and connections[alias].vendor == "sqlite":
                backups.before_migration(len(applied))
            super().handle(*args, **options)


@contextmanager
def _one_at_a_time(alias: str) -> Iterator[None]:
    """Servers that share a PostgreSQL database may start together."""
    if connections[alias].vendor != "postgresql":
        yield
        return
    with connections[alias].cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [POSTGRES_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [POSTGRES_LOCK])
