"""Migrates in ways that a kill can leave a database. Run as a program, with the database in its environment."""

import gc
import os
import sys

import django
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState


def die_before_recording(app, name):
    record = MigrationRecorder.record_applied
    MigrationRecorder.record_applied = lambda self, *key: os._exit(9) if key == (app, name) else record(self, *key)
    call_command("migrate", verbosity=0)


def lose_each_record(*released):
    """Django's own executor stands for version 1.0.0, which had the `released` migrations.

    Prints a line of those that it records after the commit, and so loses; then a line of all that are recorded now.
    """
    executor, lost = MigrationExecutor(connection), []
    record = executor.record_migration
    executor.record_migration = lambda each: record(each) if connection.in_atomic_block else lost.append(each)
    state = ProjectState()
    for migration, _ in executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if str(migration) in released:
            state = executor.apply_migration(state, migration)
            if migration in lost:
                call_command("migrate", migration.app_label, migration.name, verbosity=0)
    print(*lost)
    print(*(".".join(key) for key in MigrationRecorder(connection).applied_migrations()))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "starledger.settings"
    gc.set_threshold(50_000)
    django.setup()
    globals()[sys.argv[1]](*sys.argv[2:])
