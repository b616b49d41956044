"""Keeps the database's index in step with what features declare. The database itself follows every write.

The index only narrows down where to look. It knows nothing of who may see what.
"""

from collections.abc import Sequence
from types import ModuleType
from typing import Any

from django.apps import AppConfig
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Q
from django.db.models.expressions import RawSQL

from campaign.searchable import SEARCHABLE, Searchable
from starledger.search import postgres, sqlite
from starledger.search.words import terms_of


def backend(using: str = DEFAULT_DB_ALIAS) -> ModuleType:
    return sqlite if connections[using].vendor == "sqlite" else postgres


def with_any(source: Searchable, phrases: Sequence[str]) -> Q:
    """The rows that have all the words of one of the phrases."""
    queries = [backend().matching(source, terms) for terms in map(terms_of, phrases) if terms]
    union = " UNION ".join(f"SELECT id FROM ({sql}) found" for sql, _ in queries)
    return Q(pk__in=RawSQL(union, [value for _, values in queries for value in values]) if queries else [])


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
        sources = [*SEARCHABLE.values(), *(each.as_public() for each in SEARCHABLE.values() if each.public_copy)]
        ready = [each for each in sources if each.model._meta.db_table in tables and _fits(cursor, each)]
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
