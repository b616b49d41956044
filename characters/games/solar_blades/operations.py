"""The ledger's operations for Solar Blades."""

from dataclasses import dataclass

from campaign.exceptions import Refused
from characters.games.solar_blades.house_rules.history import rules_at
from characters.games.solar_blades.models import Hero, Power, Talent
from characters.games.solar_blades.rules import HouseRules, adventures_in_all
from characters.games.solar_blades.rules.advancement import paid_after_move
from characters.games.solar_blades.rules.archetypes import OWN_CODES, SpecialAbility
from characters.games.solar_blades.rules.sheet import MOST_LUCK
from characters.ledger.book import Book
from characters.ledger.models import Change
from characters.ledger.operations import Operation, Set
from characters.rulebook import Period


def with_uses_left(hero: Hero, code: str, house: HouseRules | None = None) -> SpecialAbility:
    ability = next((a for a in hero.special_abilities(house) if a.code == code and a.uses), None)
    if ability is None:
        raise Refused(f"{hero} has no such Special Ability to use.")
    if getattr(hero, f"{code}_used") >= ability.uses:
        raise Refused(f"{ability.name} is used up for this {ability.per}.")
    return ability


@dataclass(frozen=True)
class UseAbility(Operation):
    name = "solar_use_ability"
    code: str

    def apply(self, book: Book, row: Hero, line: Change) -> None:
        with_uses_left(row, self.code, rules_at(book))
        book.put(row, **{line.stat: getattr(row, line.stat) + 1})


class UseTalent(Operation):
    name = "solar_use_talent"

    def apply(self, book: Book, row: Talent, line: Change) -> None:
        if row.spent >= row.uses_at(book.sheet.level):
            raise Refused(f"{row} is used up.")
        book.put(row, spent=row.spent + 1)


class InvokeComplication(Operation):
    name = "solar_complication"

    def apply(self, book: Book, row: Hero, line: Change) -> None:
        if row.complication_used:
            raise Refused("The Complication has been invoked in this adventure already.")
        if row.luck >= MOST_LUCK:
            raise Refused(f"A Complication cannot take Luck above {MOST_LUCK}. Keep it for later.")
        book.put(row, luck=row.luck + 1, luck_lent=row.luck_lent + 1, complication_used=1)


class FallShort(Operation):
    """A failed Credit Roll costs 1 until the adventure ends, if there is one to lose."""

    name = "solar_fall_short"

    def apply(self, book: Book, row: Hero, line: Change) -> None:
        if row.credits:
            book.put(row, credits=row.credits - 1, credits_lost=row.credits_lost + 1)


class SetProgress(Set):
    """Typed as the adventures towards the next Level, and kept as the adventures in all."""

    name = "solar_set_progress"

    def apply(self, book: Book, row: Hero, line: Change) -> None:
        book.put(row, adventures=row.paid + line.asked)


@dataclass(frozen=True)
class PayForLevel(Operation):
    """Keeps `paid_beyond_book` right for the change of Level that follows it: by `level` if `is_change`, else to it."""

    name = "solar_pay_for_level"
    level: int
    is_change: bool

    def apply(self, book: Book, row: Hero, line: Change) -> None:
        low, high = row.bounds("level")
        level = max(low, min(high, row.level + self.level if self.is_change else self.level))
        paid = paid_after_move(row.paid, row.level, level, rules_at(book))
        book.put(row, paid_beyond_book=paid - adventures_in_all(level))


class AtLeast(Operation):
    name = "solar_at_least"

    def apply(self, book: Book, row: Hero, line: Change) -> None:
        book.put(row, **{line.stat: max(getattr(row, line.stat), line.asked)})


@dataclass(frozen=True)
class EndPeriod(Operation):
    name = "solar_end_period"
    period: str

    def apply(self, book: Book, row: Hero, line: Change) -> None:
        period, abilities = Period(self.period), row.special_abilities(rules_at(book))
        book.put(row, **{f"{each.code}_used": 0 for each in abilities if period.covers(each.per)})
        for talent in book.holdings(Talent):
            if talent.held and period.covers(talent.comes_back):
                book.put(talent, spent=0)
        for power in book.holdings(Power):
            if power.held and period.covers(Period.DAY):
                book.put(power, lost=0)
        if period == Period.ADVENTURE:
            book.put(row, credits=row.credits + row.credits_lost, credits_lost=0)
            book.put(row, luck=row.luck - row.luck_lent, luck_lent=0, complication_used=0)
            # Also those of abilities that have been removed, as another may take their place.
            book.put(row, **{f"{code}_used": 0 for code in OWN_CODES})
