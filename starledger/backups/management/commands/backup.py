import os
import shutil
import subprocess
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from starledger.backups import atomic_files, downloads, sqlite, versions

LIBPQ_OPTIONS = ("passfile", "service", "sslmode", "sslrootcert", "sslcert", "sslkey")


class Command(BaseCommand):
    help = "Copy the whole database to a new file. People can go on playing. On PostgreSQL this runs pg_dump."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists already. Choose a new name.")
        if not (file.parent.is_dir() and os.access(file.parent, os.W_OK)):
            raise CommandError(f"{file.parent.resolve()} is not a folder that this user can write to.")
        versions.require_data()
        if connection.vendor == "postgresql":
            _pg_dump(file)
        else:
            sqlite.copy(settings.SQLITE_FILE, file)
        (settings.DATA_DIR / downloads.MARK).touch()
        self.stdout.write(f"Backed up to {file}")


def _pg_dump(file: Path) -> None:
    if not shutil.which("pg_dump"):
        raise CommandError("A backup of PostgreSQL needs pg_dump, which is not on the PATH.")
    with atomic_files.written_whole(file) as draft:
        command = ["pg_dump", "--format=custom", "--no-owner", f"--file={draft}"]
        if subprocess.call(command, env=os.environ | _libpq_environment()):
            raise CommandError("pg_dump failed; what it printed on the server says why.")


def _libpq_environment() -> dict[str, str]:
    """Not arguments, as other users of the machine could read the password in those."""
    database: dict[str, Any] = settings.DATABASES["default"]
    values = {"PGDATABASE": database["NAME"]}
    values |= {f"PG{name}": database.get(name) for name in ("HOST", "PORT", "USER", "PASSWORD")}
    values |= {f"PG{name.upper()}": database["OPTIONS"].get(name) for name in LIBPQ_OPTIONS}
    return {name: str(value) for name, value in values.items() if value}
