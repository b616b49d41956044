"""Granting XP: its ledger line, its card, and the step that it may bring."""

from typing import Any, TypedDict

from django.db.models import Max

from campaign.acts import Act
from campaign.feed import undo
from campaign.feed.models import Audience, Entry
from characters.ledger import writing
from characters.ledger.book import Book
from characters.ledger.corrections import record_edit_at
from characters.ledger.models import Change
from characters.ledger.writing import ask
from characters.training import rules
from characters.training.models import Award, Skill
from characters.training.operations import Train, abilities_in, open_books, skills_in
from characters.training.ratings import AbilityList, skills_of


class GrantFacts(TypedDict):
    ability: str
    points: int
    reads: str
    xp: int
    step: int
    stepped: bool


class StepFacts(TypedDict):
    ability: str
    code: str
    rating: int
    potential: int


def beside_origin(award: Award) -> dict[str, Any]:
    """The fields that put an entry on the card of the award's roll or claim, with that card's audience."""
    origin = award.roll.entry if award.roll else award.claim
    return {"about": origin} if origin else {"audience": Audience.SHEET}


def grant_one(act: Act, award: Award, place: Entry | None = None) -> Entry:
    """With a `place`, it counts as earned when that entry was made."""
    abilities = AbilityList(act.campaign)
    sheet = abilities.game.sheet_of(award.skill.figure)
    known = skills_of([sheet])
    award.skill = next(each for each in known[sheet.pk].values() if each.pk == award.skill_id)
    return grant_each(act, [award], open_books(abilities, [sheet], known), place)[0]


def grant_each(act: Act, awards: list[Award], books: dict[int, Book], place: Entry | None = None) -> list[Entry]:
    """One award for each character, whose skill is the one in its book. Only a lone award can have a `place`."""
    step = abilities_in(books[awards[0].skill.figure_id]).settings.xp_per_step
    earlier = Award.objects.filter(skill__in=[each.skill_id for each in awards]).order_by()
    positions = dict(earlier.values_list("skill").annotate(Max("position")))
    former = [each.skill.rating for each in awards]
    edits = [ask(each.skill, Train(step), "xp", each.points) for each in awards]
    if place and place.pk not in act.posted:
        figure_id = awards[0].skill.figure_id
        entry, books[figure_id] = record_edit_at(act, place, edit=edits[0], **_grant_fields(awards[0]))
        entries = [entry]
    else:
        lines = writing.by_figure(writing.apply(act, edits, books))
        drafts = [
            (act.draft(figure=each.skill.figure, **_grant_fields(each)), lines[each.skill.figure_id]) for each in awards
        ]
        entries = writing.post_each(act, drafts)
    steps = []
    for each, entry, rating_before in zip(awards, entries, former, strict=True):
        book = books[each.skill.figure_id]
        each.status, each.xp_per_step, each.grant = Award.Status.GRANTED, step, entry
        each.position = (positions.get(each.skill_id) or 0) + 1
        each.potential, each.at_potential = book.notes["grants"].get(entry.pk) or book.notes["grants"][None]
        steps += _tell_result(act, each, entry, book, rating_before)
    Entry.objects.bulk_update(entries, ["data"], batch_size=200)
    if awards[0].pk:
        awards[0].save()
    else:
        Award.objects.bulk_create(awards)
    act.post_drafts(steps)
    return entries


def _grant_fields(award: Award) -> dict[str, Any]:
    where = beside_origin(award)
    return {"kind": "xp", "text": f"+{award}: {award.reason}", "quiet": "about" in where, **where}


def _tell_result(act: Act, award: Award, grant: Entry, book: Book, rating_before: int) -> list[Entry]:
    """Give the grant its facts. Returns the draft of its step, if the rating rose."""
    code, skill = next((code, each) for code, each in skills_in(book).items() if each.pk == award.skill_id)
    reads = f"{rules.rating_in_play(skill.rating, award.potential)} of {award.potential}"
    stepped = skill.rating > rating_before
    grant.data = GrantFacts(
        ability=skill.name, points=award.points, reads=reads, xp=skill.xp, step=award.xp_per_step, stepped=stepped
    )
    if not stepped:
        return []
    facts = StepFacts(ability=skill.name, code=code, rating=skill.rating, potential=award.potential)
    # A roll's step is for the roll's audience. Any other is news for the whole table.
    audience = {} if award.roll else {"audience": Audience.SHEET if book.sheet.spare else Audience.EVERYONE}
    return [act.draft("xp_step", f"{skill} rises to {reads}", figure=book.sheet, about=grant, data=facts, **audience)]


def replayed(act: Act, book: Book, correction: Entry, lines: list[Change]) -> None:
    """Awards learn what they came to, and the card of a step stands just while the rating has it."""
    grants = book.notes.get("grants", {})
    awards = Award.objects.filter(skill__figure=book.figure_id) if grants else []
    changed = [
        each for each in awards if grants.get(each.grant_id, ()) not in ((), (each.potential, each.at_potential))
    ]
    for award in changed:
        award.potential, award.at_potential = grants[award.grant_id]
    Award.objects.bulk_update(changed, ["potential", "at_potential"], batch_size=200)
    for line in lines:
        if line.stat == "rating" and line.holding_id and line.has_moved:
            code = Skill.objects.get(pk=line.holding_id).ability.code
            steps = Entry.objects.filter(figure=book.figure_id, kind="xp_step", data__code=code, about__struck=False)
            if lost := list(steps.filter(struck=False, data__rating__gt=line.after)):
                undo.strike(act, lost, correction)
            for step in steps.filter(struck=True, data__rating__gt=line.before, data__rating__lte=line.after):
                if not steps.filter(struck=False, data__rating=step.data["rating"]).exists():
                    undo.restore(act, step, correction)
