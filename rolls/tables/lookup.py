"""Finds tables by name, and whatever else a result can name."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, Max, QuerySet, TextField, Value

from campaign.models import Campaign
from campaign.models.library import LibraryItem
from campaign.registry import Registry
from campaign.text import fold
from rolls.tables.models import RandomTable, TableRoll
from rolls.tables.rows import Row

# A higher layer adds its models, and fills the card's slot "table_result" with their buttons.
NAMEABLE = Registry[type[LibraryItem]]("thing that a result can name")


def tables_of(campaign: Campaign) -> QuerySet[RandomTable]:
    return RandomTable.objects.filter(campaign=campaign)


def named(items: QuerySet[Any], *names: str) -> Any:
    """The item with one of these names, or None. Databases do not compare as `fold` does, so that comes second."""
    if exact := items.filter(name__in=names).first():
        return exact
    wanted = set(map(fold, names))
    pk = next((pk for pk, name in items.values_list("pk", "name") if fold(name) in wanted), None)
    return items.get(pk=pk) if pk else None


def search(campaign: Campaign, text: str) -> list[RandomTable]:
    """Those with every word in their name, the last rolled first. Their rows are not loaded."""
    words = fold(text).split()
    rolls = TableRoll.objects.filter(table__campaign=campaign).values_list("table").annotate(last=Max("pk"))
    last_rolled = dict(rolls)
    by_name = [(fold(table.name), table) for table in tables_of(campaign).defer("rows")]
    by_name.sort(key=lambda each: (-last_rolled.get(each[1].pk, 0), each[0]))
    return [table for name, table in by_name if all(word in name for word in words)]


class CampaignLibrary:
    """A `rolls.tables.results.Library` for one roll. It reads each kind's names at most once."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.found: dict[tuple[type[LibraryItem], str], Any] = {}
        self.spellings: dict[type[LibraryItem], dict[str, str]] = {}

    def _named(self, model: type[LibraryItem], name: str) -> Any:
        if (model, name) not in self.found:
            items = model.objects.filter(campaign=self.campaign)
            item = items.filter(name__iexact=name).first()
            if item is None:
                if model not in self.spellings:
                    self.spellings[model] = {fold(each): each for each in items.values_list("name", flat=True)}
                if spelling := self.spellings[model].get(fold(name)):
                    item = items.filter(name=spelling).first()
            self.found[model, name] = item
        return self.found[model, name]

    def table(self, name: str) -> tuple[str, Sequence[Row]] | None:
        table = self._named(RandomTable, name)
        return (table.dice, table.read_rows()) if table else None

    def thing(self, name: str) -> tuple[str, str] | None:
        return next(((kind, item.name) for kind, model in NAMEABLE.items() if (item := self._named(model, name))), None)

    def names_in(self, text: str) -> list[str]:
        names: list[str] = []
        for model in NAMEABLE.values():
            items = model.objects.filter(campaign=self.campaign).alias(text=Value(text, TextField()))
            names += items.filter(text__icontains=F("name")).values_list("name", flat=True)
        return names
