from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.core.management.commands import migrate
from django.db import connections, transaction

from starledger.backups import sqlite, unrecorded_migrations, versions

POSTGRES_LOCK = 0x57A1


class Command(migrate.Command):
    help = "Bring the database up to date. On SQLite a backup is made first."

    def handle(self, *args: Any, **options: Any) -> None:
        self.alias = alias = options["database"]
        with _one_at_a_time(alias), ExitStack() as self.open_migration:
            applied = versions.applied_in(alias)
            changes = versions.missing_from(applied) or options["migration_name"]
            if changes and not (options["plan"] or options["check_unapplied"]):
                if applied and connections[alias].vendor == "sqlite":
                    sqlite.before_migration(len(applied))
                unrecorded_migrations.record_finished_migrations(connections[alias])
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        """Commit each migration together with its record. Left alone, Django often commits one and then the other."""
        if action in ("apply_start", "unapply_start") and migration.atomic:
            # SQLite's schema editor needs foreign keys off, which cannot be done inside a transaction.
            self.open_migration.enter_context(connections[self.alias].constraint_checks_disabled())
            self.open_migration.enter_context(transaction.atomic(self.alias))
        elif action in ("apply_success", "unapply_success"):
            self.open_migration.close()
        super().migration_progress_callback(action, migration, fake)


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
