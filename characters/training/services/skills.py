"""A character's skills: their start, the originals, and what follows when a score or a formula changes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypedDict

from campaign.acts import Act, master_service, service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from characters.ledger import writing
from characters.ledger.book import Book
from characters.ledger.models import Change
from characters.ledger.writing import Edit, ask, fresh, record_edits, set_to
from characters.rulebook import rulebook
from characters.sheets.models import Character
from characters.training.models import Ability, Skill
from characters.training.operations import CarryOver, ChooseOriginal, Enrol, open_books
from characters.training.ratings import AbilityList, Rating, Ratings, differences, skills_of
from characters.training.rules import Kind


class RatingsFacts(TypedDict):
    ratings: list[str]
    potentials: list[str]
    rose: bool


def add_missing(act: Act, sheets: Collection[Character], known: Mapping[int, dict[str, Skill]]) -> None:
    """Give each sheet, and `known`, a row for every ability that can be trained. `enrol` gives it its rating."""
    trainable = list(Ability.objects.filter(campaign=act.campaign, listed=True, kind__in=[Kind.OPTIONAL, Kind.WEAPON]))
    for sheet in sheets:
        for ability in (each for each in trainable if each.code not in known[sheet.pk]):
            known[sheet.pk][ability.code] = Skill.objects.create(
                figure=sheet, ability=ability, name=ability.name, start=0
            )


def enrol(
    act: Act,
    sheets: Collection[Character],
    about: Entry | None = None,
    known: Mapping[int, dict[str, Skill]] | None = None,
) -> list[Change]:
    """Fix the starting rating of whatever has none yet, so that no later score or setting moves it.

    Returns the lines that started nothing, and so got no entry. `known` is from `skills_of`.
    """
    abilities, known = AbilityList(act.campaign), skills_of(sheets) if known is None else known
    add_missing(act, sheets, known)
    books = open_books(abilities, sheets, known)
    operation = Enrol(abilities.settings.starting_rating, abilities.settings.starts_at_half)
    lines = writing.by_figure(writing.apply(act, [ask(sheet, operation) for sheet in sheets], books))
    note_starts(*books.values())
    idle, drafts = [], []
    for sheet in sheets:
        own = lines[sheet.pk]
        if any(line.has_moved for line in own):
            started = any(line.holding_id for line in own)
            text = "Starting ratings" if started else "Follows the formulas"
            fields = {"figure": sheet, "about": about, "quiet": True, "audience": Audience.SHEET}
            drafts.append((act.draft("enrolment", text, data={"summary_only": started}, **fields), own))
        else:
            idle += own
    writing.post_each(act, drafts)
    return idle


def note_starts(*books: Book) -> None:
    moved = defaultdict(list)
    for book in books:
        starts = book.notes.get("starts", {})
        for skill in book.holdings(Skill) if starts else []:
            if starts.get(skill.pk, skill.start) != skill.start:
                skill.start = starts[skill.pk]
                moved[skill.start].append(skill.pk)
    for start, ids in moved.items():
        Skill.objects.filter(pk__in=ids).update(start=start)


def carry_over(act: Act, sheet: Character, learned: Mapping[str, Mapping[str, int]]) -> None:
    """Start a new sheet's skills where they stood in another campaign: their stats, by code.

    Codes that this campaign lacks are passed over.
    """
    carried = {skill: dict(learned[code]) for code, skill in skills_of([sheet])[sheet.pk].items() if code in learned}
    edits = []
    for skill, values in carried.items():
        edits += [ask(skill, CarryOver(), "rating", values.pop("rating")), set_to(skill, **values)]
    if edits:
        record_edits(act, "Learned before", *edits, kind="enrolment", quiet=True, data={"summary_only": True})
    for skill in carried:
        skill.start, skill.start_xp = skill.rating, skill.xp
    Skill.objects.bulk_update(carried, ["start", "start_xp"], batch_size=200)


def skill_of(rating: Rating) -> Skill:
    if rating.skill is None:
        raise Refused(f"Everyone has {rating}, so it follows its formula and is not trained.")
    return rating.skill


def trainable(abilities: AbilityList, sheet: Character, code: str) -> tuple[Rating, Skill]:
    rating = abilities.rating(sheet, code)
    return rating, skill_of(rating)


@service
def choose_originals(act: Act, sheet: Character, codes: Collection[str], *, quiet: bool = False) -> Entry | None:
    """A player fills the places that are free. The game master can also change a choice, or go beyond the limit."""
    sheet, abilities = fresh(act, sheet), AbilityList(act.campaign)
    ratings = abilities.ratings(sheet)
    chosen = [trainable(abilities, sheet, code)[0] for code in dict.fromkeys(codes)]
    dropped = [each for each in ratings.values() if each.is_original and each.code not in codes]
    added = [each for each in chosen if not each.is_original]
    if dropped and not act.seat.is_master:
        raise Refused(f"{dropped[0]} is an original already. Only the {act.game.master} can change that.")
    edits, settings = [edit(each, original=0) for each in dropped], abilities.settings
    for each in added:
        assert each.skill
        most = None if act.seat.is_master else settings.originals_of(each.kind)
        edits.append(ask(each.skill, ChooseOriginal(most, settings.weapons_carried), "original", 1))
    if not edits:
        return None
    text = f"Originals: {', '.join(map(str, chosen)) or 'none'}"
    return record_edits(act, text, *edits, kind="training", quiet=quiet, data={"summary_only": True})


def edit(rating: Rating, **values: Any) -> Edit:
    assert rating.skill
    return set_to(rating.skill, **values)


@master_service
def type_potential(act: Act, sheet: Character, code: str, potential: int | None) -> Entry | None:
    """With None, the potential follows its formula again."""
    sheet, abilities = fresh(act, sheet), AbilityList(act.campaign)
    before, (rating, skill) = abilities.ratings(sheet), trainable(abilities, sheet, code)
    if skill.typed_potential == (potential or 0):
        return None
    text = f"{rating} has a potential of {potential}, typed by hand" if potential else f"{rating} follows its formula"
    change = edit(rating, typed_potential=potential or 0)
    entry = record_edits(act, text, change, kind="training", data={"summary_only": True})
    follow(act, [(sheet, before, abilities.ratings(sheet))], entry)
    return entry


def scores_changed(act: Act, sheet: Character, entry: Entry, lines: Iterable[Change] | None = None) -> None:
    """Call after any entry that may have changed a core score of this sheet."""
    lines = entry.changes.filter(figure=sheet) if lines is None else lines
    moved = {line.stat: line.before for line in lines if line.holding_id is None and line.has_moved}
    earlier = {code: moved[column] for code, column in rulebook(act.campaign).score_columns.items() if column in moved}
    if earlier and (abilities := AbilityList(act.campaign)).in_use:
        scores, skills = abilities.scores_of(sheet), skills_of([sheet])[sheet.pk]
        follow(act, [(sheet, abilities.rate(scores | earlier, skills), abilities.rate(scores, skills))], entry)


def follow(
    act: Act, outcomes: Iterable[tuple[Character, Ratings, Ratings]], cause: Entry, *, openly: bool = True
) -> None:
    """List on the card of its `cause` which ratings have changed. An outcome has them before and after."""
    drafts = []
    for sheet, before, after in outcomes:
        ratings, potentials = differences(before, after)
        if ratings or potentials:
            moves = [each.potential - before[code].potential for code, each in after.items() if code in before]
            rose = min(moves) >= 0 and any(moves)
            facts = RatingsFacts(ratings=ratings, potentials=potentials, rose=rose)
            secrecy = {} if openly and not sheet.spare else {"audience": Audience.SHEET}
            text = "Ratings rose" if rose else "Ratings changed"
            drafts.append(act.draft("ratings", text, figure=sheet, about=cause, quiet=True, data=facts, **secrecy))
    act.post_drafts(drafts)
