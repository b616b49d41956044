"""A character's skills: their start, the originals, and what follows when a score or a formula changes."""

from collections.abc import Collection, Mapping
from typing import Any

from campaign.acts import Act, master_service, service
from campaign.errors import Refused
from campaign.models import Audience, Entry
from characters.ledger.undoing import reverse
from characters.ledger.writing import Edit, fresh, record, set_to
from characters.models import Character
from characters.rulebook import rulebook
from characters.training.models import Ability, Skill
from characters.training.ratings import AbilityList, Rating, Ratings, differences, skills_of
from characters.training.rules import BARE_HANDS, Kind

NOUNS = {Kind.OPTIONAL: "abilities", Kind.WEAPON: "weapons"}


def enrol(act: Act, abilities: AbilityList, sheets: Collection[Character]) -> None:
    """Fix the starting rating of whatever they have no skill in yet, so that no later score or setting moves it."""
    trainable = list(Ability.objects.filter(campaign=act.campaign, listed=True, kind__in=NOUNS))
    known = skills_of(sheets)
    for sheet in sheets:
        new = [each for each in trainable if each.code not in known[sheet.pk]]
        potentials = abilities.values(abilities.scores_of(sheet), known[sheet.pk]) if new else {}
        edits = []
        for ability in new:
            start = abilities.settings.start_for(potentials[ability.code])
            skill = Skill.objects.create(figure=sheet, ability=ability, name=ability.name, start=start)
            edits.append(set_to(skill, rating=start))
        if edits:
            record(act, "Starting ratings", *edits, kind="enrolment", quiet=True, data={"summary_only": True})


def carry_over(act: Act, sheet: Character, learned: Mapping[str, Mapping[str, int]]) -> None:
    """Start a new sheet's skills where they stood in another campaign: their stats, by code.

    Codes that this campaign lacks are passed over. The sheet's derived columns follow this campaign's formulas.
    """
    abilities, known = AbilityList(act.campaign), skills_of([sheet])[sheet.pk]
    carried = {code: skill for code, skill in known.items() if code in learned}
    edits = [set_to(skill, **learned[code]) for code, skill in carried.items()]
    if edits:
        record(act, "Learned before", *edits, kind="enrolment", quiet=True, data={"summary_only": True})
    for skill in carried.values():
        skill.start, skill.start_xp = skill.rating, skill.xp
    Skill.objects.bulk_update(carried.values(), ["start", "start_xp"])
    values = abilities.values(abilities.scores_of(sheet), known)
    derived = abilities.game.derived_stats(sheet, values)
    if any(getattr(sheet, name) != value for name, value in derived.items()):
        record(act, "Follows this campaign's formulas", set_to(sheet, **derived), kind="enrolment", quiet=True)


def trainable(abilities: AbilityList, sheet: Character, code: str) -> tuple[Rating, Skill]:
    rating = abilities.rating(sheet, code)
    if rating.skill is None:
        raise Refused(f"Everyone has {rating}, so it follows its formula and is not trained.")
    return rating, rating.skill


@service
def choose_originals(act: Act, sheet: Character, codes: Collection[str], *, quiet: bool = False) -> Entry | None:
    """A player fills the places that are free. The game master can also change a choice, or go beyond the limit."""
    sheet, abilities = fresh(act, sheet), AbilityList(act.campaign)
    ratings = abilities.ratings(sheet)
    chosen = [trainable(abilities, sheet, code)[0] for code in dict.fromkeys(codes)]
    dropped = [each for each in ratings.values() if each.is_original and each.code not in codes]
    added = [each for each in chosen if not each.is_original]
    if not act.seat.is_master:
        if dropped:
            raise Refused(f"{dropped[0]} is an original already. Only the {act.game.master} can change that.")
        for kind in {each.kind for each in added}:
            if sum(each.kind == kind for each in chosen) > (limit := abilities.settings.originals_of(kind)):
                raise Refused(f"Choose at most {limit} original {NOUNS[kind]}.")
    room = abilities.settings.weapons_carried - sum(
        each.can_attack and each.code != BARE_HANDS for each in ratings.values()
    )
    taken_along = [each for each in added if each.is_weapon and not each.can_attack][: max(0, room)]
    edits = [edit(each, original=0) for each in dropped]
    edits += [
        edit(each, original=1, **({"place": Skill.Place.CARRIED} if each in taken_along else {})) for each in added
    ]
    if not edits:
        return None
    text = f"Originals: {', '.join(map(str, chosen)) or 'none'}"
    return record(act, text, *edits, kind="training", quiet=quiet, data={"summary_only": True})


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
    entry = record(act, text, change, kind="training", data={"summary_only": True})
    follow(act, sheet, before, abilities.ratings(sheet), entry)
    return entry


def undo(act: Act, entry: Entry) -> Entry:
    assert entry.figure
    sheet, abilities = rulebook(act.campaign).sheet_of(entry.figure), AbilityList(act.campaign)
    before = abilities.ratings(sheet)
    undoing = reverse(act, entry, kind="training")
    follow(act, sheet, before, abilities.ratings(sheet), undoing)
    return undoing


def scores_changed(act: Act, sheet: Character, entry: Entry) -> None:
    """Call after any entry that may have changed a core score of this sheet."""
    moved = {line.stat: line.before for line in entry.changes.filter(figure=sheet, holding=None)}
    earlier = {code: moved[column] for code, column in rulebook(act.campaign).score_columns.items() if column in moved}
    if earlier and (abilities := AbilityList(act.campaign)).in_use:
        scores, skills = abilities.scores_of(sheet), skills_of([sheet])[sheet.pk]
        follow(act, sheet, abilities.rate(scores | earlier, skills), abilities.rate(scores, skills), entry)


def follow(act: Act, sheet: Character, before: Ratings, after: Ratings, cause: Entry, *, openly: bool = True) -> None:
    """List on the card of its `cause` what has changed, and bring the sheet's derived columns into line."""
    ratings, potentials = differences(before, after)
    if not ratings and not potentials:
        return
    moves = [each.potential - before[code].potential for code, each in after.items() if code in before]
    rose = min(moves) >= 0 and any(moves)
    derived = rulebook(act.campaign).derived_stats(sheet, {code: each.potential for code, each in after.items()})
    facts = {"ratings": ratings, "potentials": potentials, "rose": rose}
    secrecy = {} if openly and not sheet.spare else {"audience": Audience.SHEET}
    text = "Ratings rose" if rose else "Ratings changed"
    record(act, text, set_to(sheet, **derived), kind="ratings", about=cause, quiet=True, data=facts, **secrecy)
