"""The ledger's operations for Lightraiders. Each keeps the rate of its own moment."""

from dataclasses import dataclass

from campaign.exceptions import Refused
from characters.games.lightraiders import rules
from characters.games.lightraiders.models import COLUMNS, Raider, Settings, WordRune, amount
from characters.ledger.book import Book
from characters.ledger.models import Change
from characters.ledger.operations import Operation


def _grow(book: Book, raider: Raider, code: str, earned: int, rate: int | None, by_hand: int = 0) -> None:
    column = COLUMNS[code]
    score, units = rules.grow(getattr(raider, column) + by_hand, raider.units_of(code), earned, rate)
    book.put(raider, **{column: score, f"{column}_units": units})


@dataclass(frozen=True)
class Grow(Operation):
    """Units are earned or, for a point that is raised by hand, spent."""

    name = "lr_grow"
    code: str
    rate: int | None
    by_hand: int = 0

    def apply(self, book: Book, row: Raider, line: Change) -> None:
        if line.asked < 0 and row.units_of(self.code) + line.asked < 0:
            raise Refused(f"{row} has only {amount(row.units_of(self.code), self.code)} there.")
        _grow(book, row, self.code, line.asked, self.rate, self.by_hand)


class Lose(Grow):
    """Unlike a spending, it may take more than has been collected."""

    name = "lr_lose"

    def apply(self, book: Book, row: Raider, line: Change) -> None:
        _grow(book, row, self.code, line.asked, self.rate)


class RecordedGrow(Grow):
    name = "lr_recorded_grow"
    derives = False


@dataclass(frozen=True)
class ApplyRates(Operation):
    """Units that added up before there was a rate become points."""

    name = "lr_apply_rates"
    units_per_point: int | None
    xp_per_point: int | None

    def apply(self, book: Book, row: Raider, line: Change) -> None:
        settings = Settings(units_per_point=self.units_per_point, xp_per_point=self.xp_per_point)
        for code in rules.CORE_SCORES:
            _grow(book, row, code, 0, settings.rate_for(code))


class EndDay(Operation):
    name = "lr_end_day"

    def apply(self, book: Book, row: Raider, line: Change) -> None:
        for rune in book.holdings(WordRune):
            if rune.held:
                book.put(rune, used=0)
