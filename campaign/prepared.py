"""Queries whose SQL is written once, for the few that every roll and every sheet runs.

Django takes several times as long to build and compile a small query as the database takes to answer it.
Only the SQL is remembered, never a result. This leans on Django's compiler, which is not public, so
tests/hosting/test_prepared.py holds every such query to the rows of its plain form.
"""

import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet
from django.db.transaction import TransactionManagementError

Row = TypeVar("Row")


class Slot(Expression):
    """Stands in a query for a value that is given each time it runs."""

    def __init__(self, name: str) -> None:
        super().__init__(Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Statement(Generic[Row]):
    """A queryset compiled for one connection. Django still executes it and makes the rows."""

    def __init__(self, queryset: Any, connection: Any) -> None:
        if queryset._prefetch_related_lookups:
            raise TypeError("A prepared query cannot prefetch.")
        self.queryset, self.compiler = queryset, queryset.query.get_compiler(connection=connection)
        compiler = self.compiler
        self.sql, self.params = compiler.as_sql()
        columns = [column for column, *_ in compiler.select[: compiler.col_count]]
        converters, composite = compiler.get_converters(columns), compiler.has_composite_fields(columns)
        compiler.get_converters = lambda columns: converters
        compiler.has_composite_fields = lambda columns: composite
        queryset.query.get_compiler = lambda *args, **kwargs: compiler

    def rows(self, values: dict[str, Any]) -> list[Row]:
        # Django checks this as it compiles, which happens only once here.
        if self.queryset.query.select_for_update and not self.compiler.connection.in_atomic_block:
            raise TransactionManagementError("select_for_update cannot be used outside of a transaction.")
        bound = [values[param.name] if type(param) is Slot else param for param in self.params]
        self.compiler.as_sql = lambda: (self.sql, bound)
        return list(self.queryset._iterable_class(self.queryset))


class Prepared(threading.local, Generic[Row]):
    """Like its connection, each thread has statements of its own."""

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self.build = build
        self.statements: dict[Hashable, Statement[Row]] = {}

    def __call__(self, *shape: Hashable, **values: int | str) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        key = connection, shape, *values
        if key not in self.statements:
            self.statements[key] = Statement(self.build(*shape, **{name: Slot(name) for name in values}), connection)
        return self.statements[key].rows(values)


def prepared(build: Callable[..., QuerySet[Any, Row]]) -> Prepared[Row]:
    """Turn a function that returns a new queryset into one that returns its rows.

    Positional arguments shape the query, which is compiled once for each combination of them. Keyword
    arguments are ids or strings to compare with: `build` gets a `Slot` for each, and cannot branch on them.
    Anything else that `build` reads, such as the time, would be read only once.
    """
    return Prepared(build)


def one(rows: list[Row]) -> Row | None:
    return rows[0] if rows else None
