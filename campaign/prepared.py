"""Queries whose SQL is written once, for the few that every roll and every sheet runs.

Django takes several times as long to build and compile a small query as the database takes to answer it.
Only the SQL is remembered, never a result. This leans on Django's compiler, which is not public, so
tests/hosting/test_prepared.py holds every such query to the rows of its plain form.
"""

import itertools
import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet
from django.db.transaction import TransactionManagementError

from campaign.models.base import new_key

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
        self.compiler.as_sql = lambda: self.bound(values)
        return list(self.queryset._iterable_class(self.queryset))

    def bound(self, values: dict[str, Any]) -> tuple[str, list[Any]]:
        return self.sql, [values[param.name] if type(param) is Slot else param for param in self.params]


class PostgresStatement(Statement[Row]):
    """SQLite keeps a statement's plan unasked. Asking PostgreSQL to do so saves about a tenth of a roll or a sheet."""

    def __init__(self, queryset: Any, connection: Any) -> None:
        super().__init__(queryset, connection)
        self.slots = [param.name for param in self.params if type(param) is Slot]
        # Constants stay in the text, where the planner can match them to partial indexes.
        numbers = itertools.count(1)
        text = connection.ops.compose_sql(
            self.sql.replace("%%", "%%%%")
            % tuple(f"${next(numbers)}" if type(param) is Slot else "%s" for param in self.params),
            [param for param in self.params if type(param) is not Slot],
        )
        name = f"prepared_{new_key()}"
        self.preparation, self.prepared_on = f"PREPARE {name} AS {text}", None
        self.execution = f"EXECUTE {name}" + (f"({', '.join('%s' for _ in self.slots)})" if self.slots else "")

    def bound(self, values: dict[str, Any]) -> tuple[str, list[Any]]:
        connection = self.compiler.connection
        # Asking for a cursor replaces a connection that has died, and the new one knows no statement.
        with connection.cursor() as cursor, connection.wrap_database_errors:
            if self.prepared_on is not connection.connection:
                cursor.cursor.execute(self.preparation)
                self.prepared_on = connection.connection
        return self.execution, [values[name] for name in self.slots]


class Prepared(threading.local, Generic[Row]):
    """Like its connection, each thread has statements of its own."""

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self.build = build
        self.statements: dict[Hashable, Statement[Row]] = {}

    def __call__(self, *shape: Hashable, **values: int | str) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        key = connection, shape, *values
        if key not in self.statements:
            queryset = self.build(*shape, **{name: Slot(name) for name in values})
            # One plan for "the newest few" of every campaign would walk the whole table to reach a dormant one's.
            keeps_plan = connection.vendor == "postgresql" and not queryset.query.is_sliced
            self.statements[key] = (PostgresStatement if keeps_plan else Statement)(queryset, connection)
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
