"""Reading a campaign as it stood at one moment, while its table keeps playing."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

# `transaction.atomic` would take SQLite's write lock, and on PostgreSQL would see later commits.
BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}

Fetch = Callable[[QuerySet[Any, Any]], Iterator[Any]]


def _fetcher(connection: Any) -> Fetch:
    def fetch(values: QuerySet[Any, Any]) -> Iterator[Any]:
        return values.query.get_compiler(connection=connection).results_iter(chunked_fetch=True, chunk_size=500)

    return fetch


@contextmanager
def snapshot() -> Iterator[Fetch]:
    """Gives a function that streams the tuples of a `values_list`."""
    if connections[DEFAULT_DB_ALIAS].in_atomic_block:
        # Only the caller's own connection can see what its transaction has written.
        yield _fetcher(connections[DEFAULT_DB_ALIAS])
        return
    # A connection of its own: a download that is broken off may be closed late, and from any thread.
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as connection:
        connection.inc_thread_sharing()
        with connection.cursor() as cursor:
            cursor.execute(BEGIN[connection.vendor])
        try:
            yield _fetcher(connection)
        finally:
            connection.rollback()
