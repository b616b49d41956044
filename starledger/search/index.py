"""Keeps the database's index in step with what features declare. The database itself follows every write.

The index only narrows down where to look. It knows nothing of who may see what.
"""

from types import ModuleType
from typing import Any

from django.apps import AppConfig
from django.db import DEFAULT_DB_ALIAS, connections, transaction

from campaign.searchable import SEARCHABLE, Searchable
from starledger.search import postgres, sqlite


def backend(using: str = DEFAULT_DB_ALIAS) -> ModuleType:
    return sqlite if connections[using].vendor == "sqlite" else postgres


def before_migrating(sender: AppConfig, using: str, plan: list[Any], **kwargs: Any) -> None:
    if plan:
        with connections[using].cursor() as cursor:
            backend(using).suspend(cursor)


def after_migrating(sender: AppConfig, using: str, **kwargs: Any) -> None:
    install(using)


def install(using: str = DEFAULT_DB_ALIAS) -> None:
    """Builds what is missing or out of date, and otherwise only reads."""
    with transaction.atomic(using), connections[using].cursor() as cursor:
        tables = connections[using].introspection.table_names(cursor)
        ready = [each for each in SEARCHABLE.values() if each.model._meta.db_table in tables and _fits(cursor, each)]
        backend(using).install(cursor, ready)


def _fits(cursor: Any, source: Searchable) -> bool:
    """A database that was migrated only part of the way may lack a column."""
    cursor.execute(f"SELECT * FROM {source.model._meta.db_table} LIMIT 0")
    return {*source.titles, *source.texts} <= {column[0] for column in cursor.description}


def after_erasing(using: str, **kwargs: Any) -> None:
    def forget() -> None:
        with connections[using].cursor() as cursor:
            backend(using).forget_deleted(cursor)

    transaction.on_commit(forget, using)
