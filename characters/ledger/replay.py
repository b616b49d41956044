"""The one replay: a figure's standing lines, in order, give its sheet and all that it holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from django.db.models.functions import Coalesce

from campaign.exceptions import Refused
from campaign.models import Campaign
from characters.gear.models import Holding
from characters.ledger.book import Address, Book, address_of
from characters.ledger.models import Change
from characters.ledger.operations import operation_of
from characters.rulebook import rulebook


class LineRefused(Refused):
    """What a line asks for cannot be done."""

    def __init__(self, line: Change, reason: str) -> None:
        super().__init__(reason)
        self.line = line


def apply_lines(book: Book, lines: Sequence[Change]) -> None:
    """Apply the lines that one entry has for this figure."""
    asking = [(line, operation_of(line), book.row_of(line)) for line in lines if line.operation]
    gone = [row for _, _, row in asking if isinstance(row, Holding) and "held" in row.stats and not row.held]
    book.touched.clear()
    for line, operation, row in asking:
        try:
            if operation.needs_held and row in gone and not getattr(row, "held", 1):
                raise Refused(f"{row} is no longer on this sheet.")
            operation.apply(book, row, line)
        except Refused as refused:
            raise LineRefused(line, str(refused)) from None
    book.keep_in_bounds({address_of(row): row for _, _, row in asking}.values())
    if book.touched and all(operation.derives for _, operation, _ in asking):
        rulebook(book.campaign).derive(book)


@dataclass
class Replay:
    book: Book
    refitted: list[Change] = field(default_factory=list)
    """Lines that now come to something else than in the last replay."""
    typed_at: dict[tuple[Address, str], int] = field(default_factory=dict)
    """The id of the last entry that typed each value in."""


def replay(campaign: Campaign, figure_id: int) -> Replay:
    """Changes nothing in the database."""
    result = Replay(book := Book(campaign, figure_id, blank=True))
    lines = Change.objects.filter(figure=figure_id).counting()
    # Not `iterator()`: a refusal would leave PostgreSQL's cursor to be closed in some later transaction, and abort it.
    in_order = lines.order_by(Coalesce("place_id", "entry_id"), "entry_id", "id")
    for (book.place, _), group in groupby(in_order, lambda line: (line.place_id or line.entry_id, line.entry_id)):
        own = list(group)
        if any(line.operation not in ("", Change.KEPT) for line in own):
            _replay_entry(result, own)
    book.place = None
    if book.sheet:
        book.touched = set(book.sheet.stats)
        rulebook(campaign).derive(book)
    return result


def _replay_entry(result: Replay, lines: list[Change]) -> None:
    book = result.book
    numbers = [(line, book.row_of(line)) for line in lines if line.stat and not line.definition.is_text]
    earlier = [getattr(row, line.stat) for line, row in numbers]
    apply_lines(book, lines)
    for (line, row), before in zip(numbers, earlier, strict=True):
        fitted: tuple[int | None, int | None] = before, getattr(row, line.stat)
        if fitted == (line.before, line.after):
            fitted = None, None
        if fitted != (line.replayed_before, line.replayed_after):
            line.replayed_before, line.replayed_after = fitted
            result.refitted.append(line)
    for line in (line for line in lines if line.operation):
        for row, stat in operation_of(line).fresh_starts(book, book.row_of(line), line):
            result.typed_at[address_of(row), stat] = line.entry_id
