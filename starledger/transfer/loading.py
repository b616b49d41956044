"""Writes a file's rows into a new, hidden campaign, in batches short enough for other tables to keep rolling."""

import itertools
import reprlib
from array import array
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import DEFAULT_DB_ALIAS, IntegrityError, connection, connections, models, transaction
from django.utils import timezone

from campaign.feed.models import Entry
from campaign.models import Campaign, Figure, GameSession
from campaign.notes.public_words import store_public_words
from campaign.tables import Table, table_of, tables
from characters.figure_kinds import figure_kinds
from starledger.transfer.exporting import Progress
from starledger.transfer.files import Damaged, Row
from starledger.transfer.values import Fault, cleaned, require

BATCH = 200
BATCH_OF_FILES = 4
# Text, numbers and flags go to the database as they are.
CONVERTED = (models.DateField, models.JSONField)


class Loader:
    def __init__(self, rows: Iterator[tuple[str, Row]]) -> None:
        self.rows = rows
        # For each model, the new id of the row that the file gives each number, or 0 if there is none.
        self.ids: dict[Any, array[int]] = defaultdict(lambda: array("q", [0]))
        self.count = 1
        # The entries that were struck, each with the number of the later one that struck it.
        self.struck_by: list[tuple[int, int]] = []
        table = tables()[Campaign._meta.label_lower]
        name, row = next(rows, ("", {}))
        try:
            require(name == table.name, "must be the campaign")
            values = cleaned(table.columns, row)
        except Fault as fault:
            raise Damaged(f"row 1 {fault}") from None
        del values["id"]
        self.running_session = values.pop("running_session")
        # As a deleted campaign in which nobody has a seat, it shows nowhere and cannot be brought back.
        self.campaign = Campaign(**values, deleted_at=timezone.now())

    def load(self, total: int, progress: Progress) -> None:
        """Call once `campaign` has been saved."""
        for name, group in itertools.groupby(self.rows, key=lambda typed: typed[0]):
            table = self._table(name)
            while batch := [row for _, row in itertools.islice(group, BATCH_OF_FILES if table.holds_files else BATCH)]:
                self._store(table, batch)
                progress("Reading the file", self.count, total)
        self._link_struck_entries()
        store_public_words(self.campaign.notes.iterator(chunk_size=100))
        # A subclass's rows are also its parent's, so its role is written last.
        for kind in sorted(figure_kinds(self.campaign.game_slug), key=lambda kind: len(kind.path)):
            own = table_of(kind.model).rows_of(self.campaign).values("pk")
            Figure.objects.filter(pk__in=own).update(role=kind.role)
        if self.running_session is not None:
            try:
                self.campaign.running_session_id = self._id_of(GameSession, self.running_session)
            except Fault as fault:
                raise Damaged(f"the campaign {fault}") from None
            self.campaign.save(update_fields=["running_session"])

    def _link_struck_entries(self) -> None:
        try:
            struck = [Entry(pk=self.ids[Entry][own], struck_by_id=self._id_of(Entry, by)) for own, by in self.struck_by]
        except Fault as fault:
            raise Damaged(f"a struck entry {fault}") from None
        for start in range(0, len(struck), BATCH):
            Entry.objects.bulk_update(struck[start : start + BATCH], ["struck_by"])

    def _table(self, name: str) -> Table:
        table = tables().get(name)
        if table is None or table.model is Campaign or table.game not in ("", self.campaign.game_slug):
            raise Damaged(f"row {self.count + 1} is a {reprlib.repr(name)}, which has no place in this campaign")
        return table

    def _id_of(self, model: Any, number: int) -> int:
        known = self.ids[model]
        if not (0 < number < len(known) and known[number]):
            raise Fault(f"refers to {model._meta.label_lower} {number}, which is not among the rows before it")
        return known[number]

    def _store(self, table: Table, batch: list[Row]) -> None:
        known, first = self.ids[table.model], self.count + 1
        numbers, rows = [], []
        # References between rows of this batch, which have no ids yet: the row's number, its field, the other's.
        unsettled: list[tuple[int, Any, int]] = []
        for row in batch:
            self.count += 1
            try:
                values = cleaned(table.columns, row)
                numbers.append(values.get("id", len(known)))
                rows.append(self._resolved(table, numbers[-1], values, unsettled))
            except Fault as fault:
                raise Damaged(f"row {self.count}, a {table.name}, {fault}") from None
        statement, parameters = _insertion(table, rows)
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(statement, parameters)
                # Rows may be returned in any order, but their ids rise in the order in which they were given.
                for number, (pk,) in zip(numbers, sorted(cursor.fetchall()), strict=True):
                    known[number] = pk
                for number, field, other in unsettled:
                    table.model._base_manager.filter(pk=known[number]).update(**{field.attname: known[other]})
        except IntegrityError:
            where = f"among rows {first} to {self.count}"
            raise Damaged(f"{where}, a {table.name} repeats or contradicts another") from None

    def _resolved(self, table: Table, number: int, values: Row, unsettled: list[tuple[int, Any, int]]) -> Row:
        """By field name, with the file's numbers turned into this server's ids."""
        known, key = self.ids[table.model], table.model._meta.pk
        for name, field in table.references.items():
            if (other := values[name]) is None:
                continue
            if (table.model, name) == (Entry, "struck_by"):
                self.struck_by.append((number, other))
                values[name] = None
            elif field.related_model is table.model and 0 < other < len(known) and not known[other]:
                unsettled.append((number, field, other))
                values[name] = None
            else:
                values[name] = self._id_of(field.related_model, other)
        if key.is_relation:
            require(number >= len(known), "is out of order")
            values[key.name] = values.get("id")
        else:
            require(number == len(known), f"has the id {number} where {len(known)} is due")
        known.extend([0] * (number + 1 - len(known)))
        return values | {field.name: self.campaign.pk for field in table.owners}


def _insertion(table: Table, rows: list[Row]) -> tuple[str, list[Any]]:
    """Unlike `bulk_create`, this can fill a child's own table, and does its slow part before the write lock."""
    meta, database = table.model._meta, connections[DEFAULT_DB_ALIAS]
    fields = [field for field in meta.local_concrete_fields if field is not meta.auto_field]
    parameters = []
    for row in rows:
        for field in fields:
            value = row[field.name] if field.name in row else field.get_default()
            parameters.append(field.get_db_prep_save(value, database) if isinstance(field, CONVERTED) else value)
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = f"({', '.join(['%s'] * len(fields))})"
    values = ", ".join([places] * len(rows))
    return f'INSERT INTO "{meta.db_table}" ({columns}) VALUES {values} RETURNING "{meta.pk.column}"', parameters
