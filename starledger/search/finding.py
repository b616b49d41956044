"""Finds what a seat may see. The index proposes rows, and each feature's own rules then decide.

Nothing is counted or scored by the index, so no secret can change a number or an order.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import merge
from itertools import groupby, islice
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from campaign.figure_kinds import roles
from campaign.searchable import SEARCHABLE, Result, Searchable
from campaign.seats.models import Seat
from starledger.search import index
from starledger.search.words import marked, matches, passage

# So many of the newest entries are read directly: the index is slowest for a common word, which these will have.
RECENT = 300
LARGEST_BATCH = 5_000


@dataclass(frozen=True)
class Hit:
    result: Result
    terms: list[str]
    in_title: bool = False

    @property
    def title(self) -> str:
        return marked(self.terms, self.result.title)

    @property
    def passage(self) -> str:
        text = " · ".join(filter(None, (self.result.other_titles, self.result.text)))
        return marked(self.terms, passage(self.terms, text))


@dataclass(frozen=True)
class Group:
    source: Searchable
    hits: list[Hit]
    has_more: bool


def sources_for(seat: Seat) -> list[Searchable]:
    allowed = (source for source in SEARCHABLE.values() if seat.is_master or not source.masters_only)
    return sorted(allowed, key=lambda source: source.position)


def _in_batches(rows: QuerySet[Any], batch: int) -> Iterator[Any]:
    start = 0
    while True:
        fetched = list(rows[start : start + batch])
        yield from fetched
        if len(fetched) < batch:
            return
        start, batch = start + batch, min(batch * 4, LARGEST_BATCH)


def _having(terms: list[str], source: Searchable, entries: QuerySet[Any], batch: int) -> Iterator[Any]:
    """Those of the entries, which are newest first, that may have the terms."""
    recent = dict(entries.values_list("pk", "text")[:RECENT])
    matching = {text for text in set(recent.values()) if matches(terms, text)}
    yield from _in_batches(entries.filter(pk__in=[pk for pk, text in recent.items() if text in matching]), batch)
    if len(recent) == RECENT:
        older = entries.filter(pk__lt=min(recent))
        yield from _in_batches(older.filter(index.with_any(source, [" ".join(terms)])) if terms else older, batch)


@dataclass
class Search:
    seat: Seat
    terms: list[str]

    def groups(self, sources: list[Searchable], size: int, skip: int = 0) -> list[Group]:
        """Up to `size` hits from each source that has any. Those with a matching title come first."""
        groups, wanted = [], skip + size + 1
        for source in self._worth_reading(sources):
            find = self._newest if source.entry_kind else self._ranked
            if hits := list(islice(find(source, wanted), skip, wanted)):
                groups.append(Group(source, hits[:size], len(hits) > size))
        return sorted(groups, key=lambda group: not group.hits[0].in_title)

    def _matching(self, source: Searchable, *, in_titles: bool = False) -> tuple[str, list[Any]]:
        return index.backend().matching(source, self.terms, in_titles=in_titles)

    def _worth_reading(self, sources: list[Searchable]) -> list[Searchable]:
        """One query here saves one for each source that has nothing."""
        queries = {source.slug: self._matching(source) for source in sources if not source.entry_kind}
        if not queries:
            return sources
        counts = ", ".join(f"(SELECT count(*) FROM ({sql}) found)" for sql, _ in queries.values())
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {counts}", [value for _, values in queries.values() for value in values])
            found = dict(zip(queries, cursor.fetchone(), strict=True))
        return [source for source in sources if source.entry_kind or found[source.slug]]

    def _ranked(self, source: Searchable, batch: int) -> Iterator[Hit]:
        rows, order = source.visible_to(self.seat).filter(pk__in=RawSQL(*self._matching(source))), []
        if source.public_copy and not self.seat.is_master:
            rows = rows.filter(source.public_copy.narrow(self.seat, RawSQL(*self._matching(source.as_public()))))
        if source.titles and source.texts:
            sql, values = self._matching(source, in_titles=True)
            order.append(RawSQL(f'"{source.model._meta.db_table}"."id" IN ({sql})', values).desc())
        for row in _in_batches(rows.order_by(*order, "-pk"), batch):
            result = source.result(self.seat, row)
            titles = f"{result.title} {result.other_titles}" if source.titles else ""
            if matches(self.terms, titles):
                yield Hit(result, self.terms, in_title=True)
            elif matches(self.terms, f"{titles} {result.text}"):
                yield Hit(result, self.terms)

    def _newest(self, source: Searchable, batch: int) -> Iterator[Hit]:
        visible = source.visible_to(self.seat).order_by("-pk")
        streams: list[Iterator[Any]] = [
            (row for ids in self._entry_ids(source, batch) if ids for row in visible.filter(pk__in=ids))
        ]
        if source.by_character:
            for terms, characters in self._named_characters().items():
                rows = visible.filter(kind=source.entry_kind, figure__in=characters)
                streams.append(_having(list(terms), source, rows, batch))
        for row, _ in groupby(merge(*streams, key=lambda row: -row.pk)):
            result = source.result(self.seat, row)
            if matches(self.terms, f"{result.title} {result.text}" if source.by_character else result.text):
                yield Hit(result, self.terms)

    def _named_characters(self) -> dict[tuple[str, ...], list[int]]:
        """Those whose names have some of the terms, by the terms that are left."""
        found = defaultdict(list)
        party_side = self.seat.campaign.figures.filter(role__in=roles(fights=True, is_foe=False))
        for pk, name in party_side.values_list("pk", "name"):
            left = tuple(term for term in self.terms if not matches([term], name))
            if len(left) < len(self.terms):
                found[left].append(pk)
        return found

    @cached_property
    def _recent(self) -> list[tuple[int, str, str]]:
        return list(self.seat.campaign.entries.order_by("-id").values_list("id", "kind", "text")[:RECENT])

    def _entry_ids(self, source: Searchable, batch: int) -> Iterator[list[int]]:
        """Those that may match, newest first, in growing batches."""
        batch = min(2 * batch, LARGEST_BATCH)
        recent = {pk: text for pk, kind, text in self._recent if kind == source.entry_kind}
        matching = {text for text in set(recent.values()) if matches(self.terms, text)}
        ids = [pk for pk, text in recent.items() if text in matching]
        yield ids[:batch]
        yield ids[batch:]
        if len(self._recent) < RECENT:
            return
        before, (sql, values) = self._recent[-1][0], self._matching(source)
        while True:
            with connection.cursor() as cursor:
                older = f"SELECT id FROM ({sql}) found WHERE id < %s ORDER BY id DESC LIMIT %s"
                cursor.execute(older, [*values, before, batch])
                ids = [pk for (pk,) in cursor.fetchall()]
            yield ids
            if len(ids) < batch:
                return
            before, batch = ids[-1], min(batch * 8, LARGEST_BATCH)
