"""Whether a database belongs to this version of Starledger, an older one or a newer one."""

import pkgutil
from collections.abc import Iterable
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migration = tuple[str, str]


def applied_in(alias: str) -> set[Migration]:
    _require_unicode(alias)
    return set(MigrationRecorder(connections[alias]).applied_migrations())


def missing_from(applied: Iterable[Migration]) -> set[Migration]:
    """The migrations still to apply. A database with one that this version does not know is refused."""
    applied = set(applied)
    # The usual case. Loading the migrations would cost time, and memory that the server never gets back.
    if applied == _named_on_disk():
        return set()
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(replaced for migration in on_disk.values() for replaced in migration.replaces)}
    if applied - known:
        raise CommandError("That database is from a newer version of Starledger. Upgrade Starledger to open it.")
    return set(on_disk) - applied


def _named_on_disk() -> set[Migration]:
    folders = {app.label: Path(app.path, "migrations") for app in apps.get_app_configs()}
    return {(label, each.name) for label, folder in folders.items() for each in pkgutil.iter_modules([str(folder)])}


def require_data(alias: str = "default") -> set[Migration]:
    applied = applied_in(alias)
    if not applied:
        place = f"in {settings.DATA_DIR}" if connections[alias].vendor == "sqlite" else "at DATABASE_URL"
        raise CommandError(f"There is no Starledger data {place} yet. `starledger serve` starts it.")
    return applied


def require_current() -> None:
    if missing_from(require_data()):
        raise CommandError("The database is from an older version. `starledger migrate` brings it up to date.")


def _require_unicode(alias: str) -> None:
    """A cluster made without a locale is SQL_ASCII, which works until the first accent."""
    if connections[alias].vendor == "postgresql":
        with connections[alias].cursor() as cursor:
            cursor.execute("SHOW server_encoding")
            [encoding] = cursor.fetchone()
        if encoding != "UTF8":
            raise CommandError(
                f"The database's encoding is {encoding}. Make it with `createdb --encoding UTF8 --template template0`."
            )
