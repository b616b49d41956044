"""Writes a file's rows into a new, hidden campaign, in batches short enough for other tables to keep rolling."""

import itertools
import reprlib
from array import array
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from campaign.models import Campaign, GameSession
from characters.transfer.exporting import Progress
from characters.transfer.files import Damaged, Row
from characters.transfer.tables import Table, tables
from characters.transfer.values import Fault, cleaned, require

BATCH = 200


class Loader:
    def __init__(self, rows: Iterator[tuple[str, Row]]) -> None:
        self.rows = rows
        # For each model, the new id of the row that the file gives each number, or 0 if there is none.
        self.ids: dict[Any, array[int]] = defaultdict(lambda: array("q", [0]))
        self.count = 1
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
            while batch := [row for _, row in itertools.islice(group, BATCH)]:
                self._store(table, batch)
                progress("Reading the file", self.count, total)
        if self.running_session is not None:
            try:
                self.campaign.running_session_id = self._id_of(GameSession, self.running_session)
            except Fault as fault:
                raise Damaged(f"the campaign {fault}") from None
            self.campaign.save(update_fields=["running_session"])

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
        known = self.ids[table.model]
        built: list[tuple[int, Any]] = []
        # References to rows of this same batch, which have no ids yet: the row, its field, and the number.
        unsettled: list[tuple[Any, Any, int]] = []
        for row in batch:
            self.count += 1
            try:
                built.append(self._build(table, row, unsettled))
            except Fault as fault:
                raise Damaged(f"row {self.count}, a {table.name}, {fault}") from None
        try:
            with transaction.atomic():
                _insert(table, [made for _, made in built])
                if "id" in table.columns:
                    for number, made in built:
                        known[number] = made.pk
                for made, field, number in unsettled:
                    setattr(made, field.attname, known[number])
                if unsettled:
                    names = {field.name for _, field, _ in unsettled}
                    table.model._base_manager.bulk_update([made for made, _, _ in unsettled], names)
        except IntegrityError:
            first = self.count - len(batch) + 1
            raise Damaged(
                f"among rows {first} to {self.count}, a {table.name} repeats or contradicts another"
            ) from None

    def _build(self, table: Table, row: Row, unsettled: list[tuple[Any, Any, int]]) -> tuple[int, Any]:
        values, known = cleaned(table.columns, row), self.ids[table.model]
        number, inward = values.get("id", len(known)), {}
        fields = {field.attname: self.campaign.pk for field in table.owners}
        for name, field in table.columns.items():
            value = values[name]
            if field.is_relation and value is not None:
                if field.related_model is table.model and 0 < value < len(known) and not known[value]:
                    inward[field] = value
                else:
                    fields[field.attname] = self._id_of(field.related_model, value)
            elif not field.primary_key:
                fields[field.attname] = value
        if table.model._meta.pk.is_relation:
            require(number >= len(known), "is out of order")
        else:
            require(number == len(known), f"has the id {number} where {len(known)} is due")
        known.extend([0] * (number + 1 - len(known)))
        made = table.model(**fields)
        unsettled += [(made, field, value) for field, value in inward.items()]
        return number, made


def _insert(table: Table, rows: list[Any]) -> None:
    if table.model._meta.parents:
        # A raw save writes the child's own table alone, as `loaddata` does. `bulk_create` cannot.
        for row in rows:
            row.save_base(raw=True, force_insert=True)
    else:
        table.model._base_manager.bulk_create(rows)
