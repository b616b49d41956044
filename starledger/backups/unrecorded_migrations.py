"""Version 1.0.0 recorded a migration after committing it, so a kill could leave one applied but not recorded."""

import logging

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState

logger = logging.getLogger(__name__)

Columns = set[tuple[str, str]]


def record_finished_migrations(connection: BaseDatabaseWrapper) -> None:
    """A migration is one transaction: if the columns that it adds and drops are in place, so is all of it.

    One that changes no columns cannot be recognised, and is run again.
    """
    loader = MigrationLoader(connection)
    applied = loader.applied_migrations
    nodes = loader.graph.node_map
    due = [key for key, node in nodes.items() if key not in applied and all(p.key in applied for p in node.parents)]
    stored = _stored_columns(connection)
    for key in due:
        before, after = (_columns_in(loader.project_state(key, at_end=at_end)) for at_end in (False, True))
        if before != after and after - before <= stored and stored.isdisjoint(before - after):
            MigrationRecorder(connection).record_applied(*key)
            logger.info("Recorded the migration %s.%s, which an interrupted start had finished", *key)


def _columns_in(state: ProjectState) -> Columns:
    tables = [model._meta for model in state.apps.get_models(include_auto_created=True)]
    return {(table.db_table, field.column) for table in tables for field in table.local_fields if field.column}


def _stored_columns(connection: BaseDatabaseWrapper) -> Columns:
    describe = connection.introspection.get_table_description
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names(cursor)
        return {(table, column.name) for table in tables for column in describe(cursor, table)}
