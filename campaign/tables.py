"""Which tables and columns travel in a campaign's file. Each feature declares its own in `plugin.py`."""

from dataclasses import dataclass
from functools import cache, cached_property
from graphlib import TopologicalSorter
from typing import Any

from django.db.models import BinaryField, Model, QuerySet

from campaign.models import Campaign
from campaign.registry import Registry


@dataclass(frozen=True)
class Table:
    """One database table. A model that extends another has only its own columns here."""

    model: Any
    left_out: tuple[str, ...] = ()
    """Columns that do not travel: they belong to the server, or follow from other rows."""
    game: str = ""
    """The slug of the game whose table it is, if it is not shared."""

    @cached_property
    def name(self) -> str:
        return self.model._meta.label_lower

    @cached_property
    def owners(self) -> list[Any]:
        """Its keys to the campaign. A file never names them, so no row can claim to be another campaign's."""
        return [field for field in self.model._meta.local_concrete_fields if field.related_model is Campaign]

    @cached_property
    def columns(self) -> dict[str, Any]:
        left_out = {"key", *self.left_out}
        fields = self.model._meta.local_concrete_fields
        kept = [field for field in fields if field.name not in left_out and field not in self.owners]
        return {"id" if field.primary_key else field.name: field for field in kept}

    @cached_property
    def references(self) -> dict[str, Any]:
        return {name: field for name, field in self.columns.items() if field.is_relation}

    @cached_property
    def holds_files(self) -> bool:
        """Its rows are large, so only a few are in memory at once."""
        return any(isinstance(field, BinaryField) for field in self.columns.values())

    @cached_property
    def path(self) -> str:
        """The lookup that leads from a row to its campaign."""
        if self.model is Campaign:
            return "pk"
        if self.owners:
            return self.owners[0].name
        links = [field for field in self.references.values() if not field.null]
        link = max(links, key=lambda field: field.primary_key)
        return f"{link.name}__{table_of(link.related_model).path}"

    def rows_of(self, campaign: Campaign) -> QuerySet[Any]:
        return self.model._base_manager.filter(**{self.path: campaign.pk}).order_by(self.model._meta.pk.attname)


DECLARED_TABLES = Registry[Table | None]("table")


def export_tables(*models: type[Model], left_out: tuple[str, ...] = (), game: str = "") -> None:
    """Their rows belong to a campaign: they travel in its file, and are erased with it."""
    for model in models:
        DECLARED_TABLES.add(model._meta.label_lower, Table(model, left_out, game))


def keep_on_server(*models: type[Model]) -> None:
    for model in models:
        DECLARED_TABLES.add(model._meta.label_lower, None)


def table_of(model: type[Model]) -> Table:
    return tables()[model._meta.label_lower]


def numbered_by(model: Any) -> type[Model]:
    """The model whose ids this one shares: a roll has its entry's, and a character its figure's."""
    parent = model._meta.pk.related_model
    return numbered_by(parent) if parent else model


@cache
def tables() -> dict[str, Table]:
    """In the order of a file: each comes after the tables that it refers to, and the campaign comes first."""
    found = {name: table for name, table in DECLARED_TABLES.items() if table}
    order: TopologicalSorter[str] = TopologicalSorter()
    for name, table in sorted(found.items()):
        if table.model is not Campaign:
            targets = {field.related_model._meta.label_lower for field in table.references.values()}
            order.add(name, Campaign._meta.label_lower, *sorted(targets - {name}))
    return {name: found[name] for name in order.static_order()}
