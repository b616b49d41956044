"""A whole campaign, as the rows of its file."""

import bisect
import itertools
import mmap
import tempfile
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db.models import JSONField, QuerySet

from campaign.models import Campaign
from campaign.tables import Table, numbered_by, tables
from starledger.transfer import files
from starledger.transfer.snapshots import Fetch, snapshot

REPORT_EVERY = 1000

Progress = Callable[[str, int, int], None]
"""Called with the stage of a long job, the amount done and the total."""


def unreported(stage: str, done: int, total: int) -> None:
    pass


def export_campaign(campaign: Campaign, progress: Progress = unreported) -> Iterator[bytes]:
    return files.write(files.CAMPAIGN, _rows(campaign, progress))


def _rows(campaign: Campaign, progress: Progress) -> Iterator[files.Row]:
    with snapshot() as fetch, ExitStack() as stack:
        ids = {
            table.model: _ids(stack, fetch, table.rows_of(campaign).values_list("pk"))
            for table in tables().values()
            if numbered_by(table.model) is table.model
        }
        for table in tables().values():
            stage, total = f"Writing {table.name}", len(ids[numbered_by(table.model)])
            for count, row in enumerate(_renumbered(table, campaign, fetch, ids), 1):
                if count % REPORT_EVERY == 0:
                    progress(stage, row.get("id", count), total)
                yield row


def _ids(stack: ExitStack, fetch: Fetch, rows: QuerySet[Any, Any]) -> Sequence[int]:
    try:
        return stack.enter_context(_ids_on_disk(fetch(rows)))
    except OSError:
        # On a full disk, getting the campaign out matters more than sparing memory.
        return array("q", itertools.chain([0], (row[0] for row in fetch(rows))))


@contextmanager
def _ids_on_disk(rows: Iterator[tuple[int]]) -> Iterator[Sequence[int]]:
    """A table's ids in order, after a 0. A row's place here is its number in the file."""
    ids = itertools.chain([0], (row[0] for row in rows))
    with tempfile.TemporaryFile() as file:
        while some := array("q", itertools.islice(ids, 4096)):
            some.tofile(file)
        file.flush()
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped, memoryview(mapped).cast("q") as view:
            yield view


def _renumbered(table: Table, campaign: Campaign, fetch: Fetch, ids: dict[Any, Sequence[int]]) -> Iterator[files.Row]:
    numbered = {
        name: ids[numbered_by(field.related_model or table.model)]
        for name, field in table.columns.items()
        if field.is_relation or field.primary_key
    }
    facts = [name for name, field in table.columns.items() if isinstance(field, JSONField)]
    names = ["type", *table.columns]
    for values in fetch(table.rows_of(campaign).values_list(*(field.attname for field in table.columns.values()))):
        row: files.Row = dict(zip(names, (table.name, *values), strict=True))
        for name, known in numbered.items():
            if row[name] is not None:
                row[name] = bisect.bisect_left(known, row[name])
        for name in facts:
            row[name] = _in_key_order(row[name])
        yield row


def _in_key_order(value: Any) -> Any:
    """PostgreSQL reorders an object's keys, and a campaign's file should not depend on its database."""
    if isinstance(value, dict):
        return {key: _in_key_order(value[key]) for key in sorted(value)}
    return [_in_key_order(each) for each in value] if isinstance(value, list) else value
