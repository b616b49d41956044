"""The ledger's operations on gear and conditions."""

from dataclasses import dataclass
from typing import Any

from campaign.exceptions import Refused
from characters.gear.models import Condition, Item
from characters.ledger.book import Book
from characters.ledger.models import Change
from characters.ledger.operations import Operation
from characters.rulebook import Period
from characters.sheets.models import Combatant


def nature_of(item: Item) -> dict[str, Any]:
    """The values that two items must share to be stacked as one."""
    return {name: getattr(item, name) for name in item.stats if name not in ("held", "quantity", "worn")}


@dataclass(frozen=True)
class Give(Operation):
    name = "give"
    nature: dict[str, int | str]

    def apply(self, book: Book, row: Item, line: Change) -> None:
        if not 1 <= line.asked <= row.quantity:
            raise Refused(f"There are only {row.quantity} to hand over.")
        if not self.nature.items() <= nature_of(row).items():
            raise Refused(f"{row} is not as it was handed over.")
        left = row.quantity - line.asked
        book.put(row, **{"quantity": left} if left else {"quantity": 0, "held": 0, "worn": 0})


@dataclass(frozen=True)
class Receive(Operation):
    """What is handed over stays, even if the pile that it joined is undone."""

    name = "receive"
    needs_held = False
    nature: dict[str, int | str]

    def apply(self, book: Book, row: Item, line: Change) -> None:
        if not row.held:
            book.put(row, **self.nature | {"held": 1, "quantity": 0, "worn": 0})
        if not self.nature.items() <= nature_of(row).items():
            raise Refused(f"{row} is not like what was handed over.")
        if row.quantity + line.asked > row.bounds("quantity")[1]:
            raise Refused(f"{row.figure} cannot hold that many.")
        book.put(row, quantity=row.quantity + line.asked)


class Wear(Operation):
    """One armour is worn at a time."""

    name = "wear"

    def apply(self, book: Book, row: Item, line: Change) -> None:
        for item in book.holdings(Item):
            book.put(item, worn=item is row)


@dataclass(frozen=True)
class HurtThroughArmour(Operation):
    """The line asks for what got through when it was written. A replay goes by the armour of its moment."""

    name = Change.HURT
    damage: int

    def apply(self, book: Book, row: Combatant, line: Change) -> None:
        armour = row.armour_among(book.holdings(Item))
        book.put(row, vitality=row.vitality - max(0, self.damage - armour))


class EndTurn(Operation):
    name = "end_turn"

    def apply(self, book: Book, row: Any, line: Change) -> None:
        for condition in book.holdings(Condition):
            if condition.held and condition.rounds:
                book.put(condition, rounds=condition.rounds - 1, held=condition.rounds > 1)


@dataclass(frozen=True)
class EndConditions(Operation):
    """Those that last for this period, or for a shorter one."""

    name = "end_conditions"
    period: str

    def apply(self, book: Book, row: Any, line: Change) -> None:
        for condition in book.holdings(Condition):
            if Period(self.period).covers(condition.until):
                book.put(condition, held=0)
