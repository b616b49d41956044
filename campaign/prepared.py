"""Queries whose SQL is written once, for the few that every roll and every sheet runs.

Django takes several times as long to build and compile a small query as the database takes to answer it.
Only the SQL is remembered, never a result.
"""

import copy
import functools
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet

Row = TypeVar("Row")


class Slot(Expression):
    """Stands in a query for a value that is given each time it runs."""

    def __init__(self, name: str) -> None:
        super().__init__(Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def prepared(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Turn a function that returns a queryset into one that returns its rows.

    Positional arguments shape the query, which is compiled once for each combination of them. Keyword
    arguments are ids or strings to compare with: `build` gets a `Slot` for each, and cannot branch on them.
    """

    @functools.cache
    def compiled(vendor: str, shape: tuple[Hashable, ...], names: tuple[str, ...]) -> tuple[Any, Any, str, Any]:
        queryset = build(*shape, **{name: Slot(name) for name in names})
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select[: compiler.col_count]])
        compiler.get_converters = lambda columns: converters
        return queryset, compiler, sql, params

    @functools.wraps(build)
    def run(*shape: Hashable, **values: int | str) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        queryset, compiler, sql, params = compiled(connection.vendor, shape, tuple(values))
        bound = [values[param.name] if isinstance(param, Slot) else param for param in params]
        # From here Django does its usual work, on copies, because other threads run the same query.
        compiler, query = copy.copy(compiler), copy.copy(queryset.query)
        compiler.connection, compiler.as_sql = connection, lambda: (sql, bound)
        query.get_compiler = lambda *args, **kwargs: compiler
        ready: QuerySet[Any, Row] = QuerySet(queryset.model, query)
        ready._iterable_class = queryset._iterable_class
        return list(ready)

    return run


def one(rows: list[Row]) -> Row | None:
    return rows[0] if rows else None
