"""The ledger's operations for Ability XP. Each goes by the scores and the list of its own moment."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from campaign.exceptions import Refused
from characters.ledger.book import Book
from characters.ledger.models import Change
from characters.ledger.operations import Operation, Set
from characters.sheets.models import Character
from characters.training import list_history, rules
from characters.training.models import Settings, Skill
from characters.training.ratings import AbilityList, Rating, Ratings, portable

Place = Skill.Place


def abilities_in(book: Book) -> AbilityList:
    notes = book.notes
    if AbilityList not in notes:
        notes[AbilityList] = {0: AbilityList(book.campaign)}
        notes["revisions"] = list_history.revisions(book.campaign) if book.blank else []
    later = [each for each in notes["revisions"] if book.place is not None and each.pk > book.place]
    lists = notes[AbilityList]
    if len(later) not in lists:
        definitions = list_history.before(lists[0].definitions, later)
        lists[len(later)] = AbilityList(book.campaign, list(definitions.values()))
    return lists[len(later)]


def open_books(
    abilities: AbilityList, sheets: Iterable[Character], skills: Mapping[int, dict[str, Skill]]
) -> dict[int, Book]:
    """By figure, and holding all that these operations read, so that a whole party takes no further query."""
    books = {}
    for sheet in sheets:
        book = books[sheet.pk] = Book(abilities.campaign, sheet.pk)
        sheet.campaign = abilities.campaign
        book.adopt(sheet)
        book.adopt_holdings(Skill, skills[sheet.pk].values())
        book.notes |= {AbilityList: {0: abilities}, "revisions": [], "skills": skills[sheet.pk]}
    return books


def skills_in(book: Book) -> dict[str, Skill]:
    if "skills" not in book.notes:
        codes = dict(book.campaign.abilities.values_list("pk", "code"))
        book.notes["skills"] = {codes[each.ability_id]: each for each in book.holdings(Skill)}
    return book.notes["skills"]


def potentials_in(book: Book) -> dict[str, int]:
    abilities = abilities_in(book)
    return abilities.values(abilities.scores_of(book.sheet), skills_in(book))


def ratings_in(book: Book) -> Ratings:
    abilities = abilities_in(book)
    return abilities.rate(abilities.scores_of(book.sheet), skills_in(book))


def _listed(book: Book, skill: Skill) -> rules.Definition:
    code = next(code for code, each in skills_in(book).items() if each is skill)
    definition = abilities_in(book).definitions.get(code)
    if definition is None or not definition.kind.trainable:
        raise Refused(f"{skill} is no longer on this campaign's list of abilities and weapons.")
    return definition


def follow_formulas(book: Book) -> None:
    book.put(book.sheet, **abilities_in(book).game.derived_stats(book.sheet, potentials_in(book)))


@dataclass(frozen=True)
class Enrol(Operation):
    """The character or the list is new: start whatever has no rating yet, and follow the formulas."""

    name = "enrol"
    starting_rating: int
    starts_at_half: bool

    def apply(self, book: Book, row: Any, line: Change) -> None:
        settings = Settings(starting_rating=self.starting_rating, starts_at_half=self.starts_at_half)
        abilities, potentials = abilities_in(book), potentials_in(book)
        for code, skill in skills_in(book).items():
            definition = abilities.definitions.get(code)
            if definition and definition.kind.trainable and not (skill.rating or skill.xp):
                book.put(skill, rating=settings.start_for(potentials[code]))
                book.notes.setdefault("starts", {})[skill.pk] = skill.rating
        book.put(book.sheet, **abilities.game.derived_stats(book.sheet, potentials))


class CarryOver(Set):
    """A rating from another campaign is where this one's starts."""

    name = "carry_over"

    def apply(self, book: Book, row: Any, line: Change) -> None:
        super().apply(book, row, line)
        book.notes.setdefault("starts", {})[row.pk] = row.rating


@dataclass(frozen=True)
class Train(Operation):
    name = "train"
    xp_per_step: int
    potential: int | None = None
    """Given only for XP that version 1.0.0 granted, which keeps the potential recorded with it."""

    def apply(self, book: Book, row: Skill, line: Change) -> None:
        potential = self.potential
        if potential is None:
            potential = potentials_in(book)[_listed(book, row).code]
        terms = (row.rating, row.xp, potential, line.asked, self.xp_per_step)
        at_potential = line.asked
        if self.potential is not None or not row.original:
            at_potential = rules.points_at_potential(*terms)
            rating, xp = rules.train(*terms)
            book.put(row, rating=rating, xp=xp)
        book.notes.setdefault("grants", {})[line.entry_id] = potential, at_potential


@dataclass(frozen=True)
class ChooseOriginal(Operation):
    """A weapon is taken along if there is room for it."""

    name = "choose_original"
    most: int | None
    """How many of its kind there may be. None for the game master, who may go beyond the limit."""
    carried: int

    def apply(self, book: Book, row: Skill, line: Change) -> None:
        definition, ratings = _listed(book, row), ratings_in(book)
        others = sum(
            each.is_original and each.kind == definition.kind and each.skill is not row for each in ratings.values()
        )
        if self.most is not None and others >= self.most:
            raise Refused(f"Choose at most {self.most} original {definition.kind.plural}.")
        book.put(row, original=1)
        weapons = portable(ratings)
        if (
            ratings[definition.code] in weapons
            and not row.place
            and sum(each.can_attack for each in weapons) < self.carried
        ):
            book.put(row, place=Place.CARRIED)


def place_of(weapon: Rating) -> int:
    return weapon.skill.place if weapon.skill else Place.BARRACKS


@dataclass(frozen=True)
class Pack(Operation):
    name = "pack"
    codes: list[str]
    most: int | None

    def apply(self, book: Book, row: Any, line: Change) -> None:
        weapons = portable(ratings_in(book))
        carried = [each for each in weapons if each.code in self.codes and place_of(each) != Place.FOUND]
        if self.most is not None and len(carried) > self.most:
            raise Refused(f"Carry at most {self.most} weapons.")
        for weapon in weapons:
            assert weapon.skill
            place = place_of(weapon) or Place.CARRIED if weapon.code in self.codes else Place.BARRACKS
            book.put(weapon.skill, place=place)

    def fresh_starts(self, book: Book, row: Any, line: Change) -> list[tuple[Any, str]]:
        return [(skill, "place") for skill in book.holdings(Skill)]


class Find(Operation):
    name = "find"

    def apply(self, book: Book, row: Skill, line: Change) -> None:
        _listed(book, row)
        book.put(row, place=row.place or Place.FOUND)


class Wield(Operation):
    name = "wield"

    def apply(self, book: Book, row: Skill, line: Change) -> None:
        _listed(book, row)
        if not row.place:
            raise Refused(f"{book.sheet}'s {row} was left in the barracks.")


@dataclass(frozen=True)
class Stow(Operation):
    """A find or an exception lasts for one adventure. The weakest weapons beyond the limit go to the barracks."""

    name = "stow"
    most: int

    def apply(self, book: Book, row: Any, line: Change) -> None:
        carried = [each for each in portable(ratings_in(book)) if place_of(each) == Place.CARRIED]
        extra = [each.skill for each in sorted(carried, key=lambda each: -each.value)[self.most :]]
        for skill in book.holdings(Skill):
            if skill.place == Place.FOUND or skill in extra:
                book.put(skill, place=Place.BARRACKS)
