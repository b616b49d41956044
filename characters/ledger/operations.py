"""What a ledger line can ask for. The same code applies a new line and replays an old one.

An operation's name and fields are stored with its lines, so neither may change. Games add their own.
"""

from dataclasses import dataclass
from typing import Any, ClassVar

from campaign.exceptions import Refused
from campaign.registry import Registry
from characters.ledger.book import Book
from characters.ledger.models import Change

OPERATIONS = Registry[type["Operation"]]("ledger operation")


@dataclass(frozen=True)
class Operation:
    name: ClassVar[str]
    needs_held: ClassVar[bool] = True
    """On a holding, it is refused unless the figure has that."""

    @property
    def derives(self) -> bool:
        """Whether stats that follow a formula follow this. Version 1.0.0 wrote that as lines of their own."""
        return True

    def __init_subclass__(cls) -> None:
        OPERATIONS.add(cls.name, cls)

    def apply(self, book: Book, row: Any, line: Change) -> None:
        """Change the book's rows through `book.put`, or raise `Refused` if this cannot be done to them."""
        raise NotImplementedError

    def fresh_starts(self, book: Book, row: Any, line: Change) -> list[tuple[Any, str]]:
        """The rows and stats to which nothing before this matters any more."""
        return []


def operation_of(line: Change) -> Operation:
    return OPERATIONS[line.operation](**line.terms)


class Add(Operation):
    """As much of it as fits."""

    name = Change.ADD

    def apply(self, book: Book, row: Any, line: Change) -> None:
        book.put(row, **{line.stat: getattr(row, line.stat) + line.asked})


class AddAll(Add):
    """All of it, or a refusal."""

    name = "add_all"

    def apply(self, book: Book, row: Any, line: Change) -> None:
        (low, high), value = row.bounds(line.stat), getattr(row, line.stat)
        if value + line.asked < low:
            raise Refused(f"It costs {-line.asked} {row.label_of(line.stat)}, and {row} had {value}.")
        if value + line.asked > high:
            raise Refused(f"{row.label_of(line.stat)} cannot go that high.")
        super().apply(book, row, line)


class Set(Operation):
    """A fresh start: what came before no longer matters to this value."""

    name = "set"

    def apply(self, book: Book, row: Any, line: Change) -> None:
        book.put(row, **{line.stat: line.after_text if line.definition.is_text else line.asked})

    def fresh_starts(self, book: Book, row: Any, line: Change) -> list[tuple[Any, str]]:
        return [(row, line.stat)]


class Open(Set):
    """A new holding's first line."""

    name = "open"
    needs_held = False


@dataclass(frozen=True)
class Expect(Operation):
    """Changes nothing, but stands in the way of any correction that would take away what its entry relied on."""

    name = "expect"
    refusal: str

    def apply(self, book: Book, row: Any, line: Change) -> None:
        if getattr(row, line.stat) != line.asked:
            raise Refused(self.refusal)


class Resize(Operation):
    """A new maximum Vitality, with the same wounds."""

    name = "resize"

    def apply(self, book: Book, row: Any, line: Change) -> None:
        book.put(row, **row.resized(line.asked))


class Settle(Operation):
    """A passing gain or loss is over."""

    name = "settle"

    def apply(self, book: Book, row: Any, line: Change) -> None:
        assert line.definition.settles_into
        into, sign = line.definition.settles_into
        book.put(row, **{into: getattr(row, into) + sign * getattr(row, line.stat), line.stat: 0})


class Recorded(Operation):
    """A line from version 1.0.0, which kept only what fitted. That counts as what was asked."""

    name = "recorded"
    needs_held = False
    derives = False

    def apply(self, book: Book, row: Any, line: Change) -> None:
        stat = line.definition
        if stat.is_quantity:
            book.put(row, **{line.stat: getattr(row, line.stat) + line.delta})
        else:
            book.put(row, **{line.stat: line.after_text if stat.is_text else line.after})


class RecordedOnHeld(Recorded):
    name = "recorded_held"
    needs_held = True


class Offset(Recorded):
    name = Change.OFFSET


class Kept(Operation):
    name = Change.KEPT
    needs_held = False

    def apply(self, book: Book, row: Any, line: Change) -> None:
        pass
