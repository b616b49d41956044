from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from starledger.backups import sqlite
from starledger.server.data_folder import sole_use


class Command(BaseCommand):
    help = "Replace the whole database with a backup. The file is checked first, and what it replaces is kept."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("On PostgreSQL, use pg_restore into a new database, and point DATABASE_URL at that.")
        with sole_use(settings.DATA_DIR):
            kept = sqlite.restore(file)
        self.stdout.write(f"Restored {file}")
        if kept:
            self.stdout.write(f"The database that it replaced is kept as {kept}")
