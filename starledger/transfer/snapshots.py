"""Reading a campaign as it stood at one moment, while its table keeps playing."""

import itertools
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from django.db import connection, connections, transaction
from django.db.models import QuerySet

from campaign.tables import table_of

# `transaction.atomic` would take SQLite's write lock, and on PostgreSQL would see later commits.
BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}
BATCH = 500
BATCH_OF_FILES = 4

Fetch = Callable[[QuerySet[Any, Any]], Iterator[Any]]


@contextmanager
def snapshot() -> Iterator[Fetch]:
    """Gives a function that streams the rows of a queryset."""
    if not transaction.get_autocommit():
        # Only the caller's own connection can see what its transaction has written.
        yield lambda rows: rows.iterator(_batch_size(rows))
        return
    # A connection belongs to one thread, and a download that is broken off may be closed late, from any thread.
    # So the snapshot has a thread of its own, which runs every query and the cleanup.
    with ThreadPoolExecutor(1, thread_name_prefix="snapshot") as thread:
        cleanup = ExitStack()
        cleanup.callback(connections.close_all)

        def fetch(rows: QuerySet[Any, Any]) -> Iterator[Any]:
            batches = cleanup.enter_context(closing(_batches(rows)))
            while batch := thread.submit(next, batches, None).result():
                yield from batch

        try:
            thread.submit(_begin).result()
            yield fetch
        finally:
            thread.submit(cleanup.close).result()


def _begin() -> None:
    """The transaction ends when the connection is closed."""
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])


def _batch_size(rows: QuerySet[Any, Any]) -> int:
    return BATCH_OF_FILES if table_of(rows.model).holds_files else BATCH


def _batches(rows: QuerySet[Any, Any]) -> Generator[list[Any], None, None]:
    size = _batch_size(rows)
    remaining = rows.iterator(size)
    while batch := list(itertools.islice(remaining, size)):
        yield batch
