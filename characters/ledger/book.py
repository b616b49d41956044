"""One figure's sheet and holdings in memory, while ledger lines are applied to them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

from campaign.models import Campaign, Figure
from campaign.notes.renames import follow_rename
from characters.figure_kinds import figure_kinds, own_rows
from characters.gear.models import Holding
from characters.ledger.models import Change, Ledgered
from characters.rulebook import rulebook

Row = TypeVar("Row", bound=Ledgered)
Address = tuple[str, int]


def address_of(row: Ledgered) -> Address:
    return row._meta.label_lower, row.pk


@dataclass(frozen=True)
class Difference:
    row: Ledgered
    stat: str
    stored: Any

    @property
    def value(self) -> Any:
        return getattr(self.row, self.stat)


class Book:
    """Rows are read when first needed. With `blank`, they start as they were before their first line."""

    def __init__(self, campaign: Campaign, figure_id: int, *, blank: bool = False) -> None:
        self.campaign, self.figure_id, self.blank = campaign, figure_id, blank
        self.place: int | None = None
        """The id of the entry whose moment is being replayed. None is the present."""
        self.touched: set[str] = set()
        """The stats that the entry being applied has changed."""
        self.notes: dict[Any, Any] = {}
        """For operations to keep what they have looked up or found out."""
        self._rows: dict[Address, Ledgered] = {}
        self._stored: dict[Address, dict[str, Any]] = {}
        self._models_read: set[type[Holding]] = set()

    def adopt(self, row: Row) -> Row:
        """The book's own object for this row."""
        address = address_of(row)
        if address not in self._rows:
            self._rows[address] = row
            self._stored[address] = {name: getattr(row, name) for name in row.stats}
            if self.blank:
                self._clear(row)
        return self._rows[address]  # type: ignore[return-value]

    def _clear(self, row: Ledgered) -> None:
        for name, stat in row.stats.items():
            first = self._first_texts.get((address_of(row), name), getattr(row, name)) if stat.is_text else 0
            setattr(row, name, first)

    @cached_property
    def _first_texts(self) -> dict[tuple[Address, str], str]:
        """A row is made with its texts, so its first change of one tells what it began as."""
        changes = Change.objects.filter(figure=self.figure_id).exclude(before_text="", after_text="").order_by("-id")
        return {((line.table, line.holding_id or line.figure_id), line.stat): line.before_text for line in changes}

    @cached_property
    def sheet(self) -> Any:
        """The figure's own row, unless it only holds things."""
        for row in self._rows.values():
            if not isinstance(row, Holding):
                return row
        # Most are characters, so asking for the game's sheet first saves them a query.
        found = rulebook(self.campaign).sheet_model.objects.filter(pk=self.figure_id).first()
        if found is None:
            kinds = figure_kinds(self.campaign.game_slug, fights=True)
            found = next(iter(own_rows(Figure.objects.filter(pk=self.figure_id), kinds)), None)
        if found is None:
            return None
        found.campaign = self.campaign
        return self.adopt(found)

    def holdings(self, model: type[Any]) -> list[Any]:
        """Those no longer held too."""
        if model not in self._models_read:
            self._models_read.add(model)
            for row in model._default_manager.filter(figure=self.figure_id).select_related("figure"):
                self.adopt(row)
        return [row for row in self._rows.values() if type(row) is model]

    def adopt_holdings(self, model: type[Holding], rows: Iterable[Holding]) -> None:
        """All of the figure's rows of that model, which the caller has read for many figures at once."""
        self._models_read.add(model)
        for row in rows:
            self.adopt(row)

    def row_of(self, line: Change) -> Ledgered:
        if line.holding_id is None:
            return self.sheet
        if (line.table, line.holding_id) not in self._rows:
            self.holdings(line.model)
        return self._rows[line.table, line.holding_id]

    def put(self, row: Ledgered, **values: Any) -> None:
        """Each within its bounds. A maximum goes first, as it bounds the number under it."""
        for name in (name for name in row.stats if name in values):
            value = values[name]
            if not row.stats[name].is_text:
                low, high = row.bounds(name)
                value = max(low, min(high, int(value)))
            if value != getattr(row, name):
                self.touched.add(name)
                setattr(row, name, value)

    def keep_in_bounds(self, rows: Iterable[Ledgered]) -> None:
        """Lowering a maximum can lower the number under it."""
        for row in rows:
            self.put(row, **{name: getattr(row, name) for name in row.stats})

    def differences(self) -> Iterator[Difference]:
        """Where the book and the database disagree."""
        for address, row in self._rows.items():
            for name, stored in self._stored[address].items():
                if getattr(row, name) != stored:
                    yield Difference(row, name, stored)

    def save(self) -> list[Difference]:
        return save_books([self])[0]

    def mark_saved(self, differences: Iterable[Difference]) -> None:
        for each in differences:
            self._stored[address_of(each.row)][each.stat] = each.value


def save_books(books: Sequence[Book]) -> list[list[Difference]]:
    """Returns what changed in each. The queries do not grow with the number of books."""
    found = [list(book.differences()) for book in books]
    by_model: dict[type[Ledgered], list[Difference]] = defaultdict(list)
    for each in chain.from_iterable(found):
        by_model[type(each.row)].append(each)
    for model, differences in by_model.items():
        rows, stats = (
            list({each.row.pk: each.row for each in differences}.values()),
            {each.stat for each in differences},
        )
        if len(rows) == 1:
            rows[0].save(update_fields=stats)
        else:
            for each in differences:
                if each.stat == "name":
                    follow_rename(each.row, each.value)
            model._default_manager.bulk_update(rows, stats, batch_size=500)
    for book, differences in zip(books, found, strict=True):
        book.mark_saved(differences)
    return found
