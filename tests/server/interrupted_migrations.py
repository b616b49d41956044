"""Migrates in ways that a kill can leave a database. Run as a program, with the database in its environment."""

import os
import sys

import django
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder


def die_before_recording(app, name):
    record = MigrationRecorder.record_applied
    MigrationRecorder.record_applied = lambda self, *key: os._exit(9) if key == (app, name) else record(self, *key)
    call_command("migrate", verbosity=0)


def lose_each_record():
    """Django's own executor stands for version 1.0.0. Prints each migration that it records after the commit."""
    executor = MigrationExecutor(connection)
    record = executor.record_migration

    def record_unless_committed(migration):
        if connection.in_atomic_block:
            record(migration)
        else:
            print(migration)

    executor.record_migration = record_unless_committed
    for migration, _ in executor.migration_plan(executor.loader.graph.leaf_nodes()):
        executor.loader.build_graph()
        executor.migrate([(migration.app_label, migration.name)])
        call_command("migrate", migration.app_label, migration.name, verbosity=0)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "starledger.settings"
    django.setup()
    globals()[sys.argv[1]](*sys.argv[2:])
