"""Earning, claiming and taking back XP."""

from collections.abc import Sequence
from typing import Any, Required, TypedDict

from django.db.models import Max

from campaign.acts import Act, master_service, service
from campaign.exceptions import Refused
from campaign.feed import undo
from campaign.feed.models import Audience, Entry
from characters.ledger.book import Book
from characters.ledger.corrections import record_edit_at
from characters.ledger.models import Change
from characters.ledger.writing import ask, fresh
from characters.sheets.models import Character
from characters.training import rules
from characters.training.models import Award, Skill
from characters.training.operations import Train
from characters.training.ratings import AbilityList, Rating
from characters.training.services.skills import trainable
from rolls.models import Roll

Status = Award.Status
MAX_WAITING_CLAIMS = 50


class RollFacts(TypedDict, total=False):
    """What a roll with a rating keeps for `settle_roll`."""

    code: Required[str]
    learned: bool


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


def _learned(act: Act, sheet: Character, code: str) -> Skill:
    abilities = AbilityList(act.campaign)
    if not abilities.settings.enabled:
        raise Refused("Ability XP is switched off in this campaign's settings.")
    rating, skill = trainable(abilities, sheet, code)
    if rating.is_original:
        raise Refused(f"{rating} is one of {sheet}'s originals. It follows its formula and earns no XP.")
    return skill


@master_service
def award(act: Act, sheets: Sequence[Character], code: str, points: int, reason: str) -> Entry:
    """Those who have it as an original are passed over, unless that leaves nobody."""
    sheets, abilities = [fresh(act, each) for each in sheets], AbilityList(act.campaign)
    learners = [each for each in sheets if abilities.rating(each, code).is_learned] or sheets
    entries = [
        _grant(act, Award(skill=_learned(act, each, code), points=points, reason=reason, status=Status.GRANTED))
        for each in learners
    ]
    if passed_over := ", ".join(each.name for each in sheets if each not in learners):
        text = f"No XP for {passed_over}: {abilities.definitions[code].name} is an original."
        act.notice(text, audience=Audience.MASTERS)
    return entries[0]


@service
def claim(act: Act, sheet: Character, code: str, points: int, reason: str) -> Entry:
    sheet = fresh(act, sheet)
    skill = _learned(act, sheet, code)
    if Award.objects.filter(skill__figure=sheet, status=Status.CLAIMED, roll=None).count() >= MAX_WAITING_CLAIMS:
        raise Refused(f"{MAX_WAITING_CLAIMS} claims are waiting already. Ask the {act.game.master} to answer them.")
    return _claim(act, Award(skill=skill, points=points, reason=reason), audience=Audience.SHEET)


def _claim(act: Act, award: Award, **fields: Any) -> Entry:
    text = f"Claims {award}: {award.reason}"
    award.claim = act.post("xp_claim", text, figure=award.skill.figure, **fields)
    award.save()
    return award.claim


def roll_facts(rating: Rating) -> dict[str, Any]:
    return {"code": rating.code, "learned": rating.is_learned}


def settle_roll(act: Act, roll: Roll, correction: Entry | None, *, is_attack: bool) -> None:
    """A passed check earns 1 XP, and so does an attack, hit or miss."""
    if not roll.detail.get("learned"):
        return
    earns = roll.takes_effect and (is_attack or roll.succeeded)
    if correction and (award := Award.objects.filter(roll=roll).first()):
        if award.lapsed == earns:
            Award.objects.filter(pk=award.pk).update(lapsed=not earns)
            award.lapsed = not earns
        if award.status == Status.GRANTED:
            _follow_award(act, award, correction)
        return
    skills = Skill.objects.filter(ability__listed=True, ability__campaign__training__enabled=True, original=0)
    skill = earns and skills.filter(figure=roll.entry.figure, ability__code=roll.detail["code"]).first()
    if not skill:
        return
    award = Award(skill=skill, roll=roll, points=1, reason="an attack" if is_attack else "a passed check")
    was_asked_for = roll.entry.about and roll.entry.about.kind == "request"
    if was_asked_for or roll.entry.session_id:
        award.status = Status.GRANTED
        # XP from a blind roll arrives when the roll is revealed.
        _grant(act, award, None if roll.was_blind else roll.entry)
    else:
        _claim(act, award, about=roll.entry, quiet=True)


def _follow_award(act: Act, award: Award, correction: Entry) -> None:
    """Its grant stands just while it counts."""
    grant = Entry.objects.filter(pk=award.grant_id or 0).first()
    if grant and not grant.struck and not award.counts:
        undo.strike(act, [grant], correction)
    elif grant and grant.struck and award.counts:
        undo.restore(act, grant, correction)


@master_service
def answer_claims(act: Act, claims: Sequence[Award], approve: bool) -> Entry:
    waiting = [each for each in Award.objects.filter(pk__in=[each.pk for each in claims]) if each.is_waiting]
    if not waiting:
        raise Refused("That claim is no longer waiting.")
    entries = [_grant(act, each) if approve else _decline(act, each) for each in waiting]
    return entries[0]


def _decline(act: Act, award: Award) -> Entry:
    Award.objects.filter(pk=award.pk).update(status=Status.DECLINED)
    return act.refresh_pages(figure=award.skill.figure, **_beside(award))


@master_service
def set_counting(act: Act, award: Award, counts: bool) -> Entry:
    """Reverse an award, or let one that was reversed or declined count after all."""
    award = Award.objects.get(pk=award.pk)
    if award.lapsed:
        raise Refused("The roll no longer earns this XP. Restore or amend the roll instead.")
    if award.counts == counts:
        raise Refused("This XP counts already." if counts else "This XP does not count as it is.")
    if award.grant and not counts:
        return undo.undo(act, award.grant)
    undoing = award.grant and award.grant.struck_by
    if undoing and undoing.kind == "undo" and not undoing.struck and award.status != Status.DECLINED:
        return undo.undo(act, undoing)
    return _grant(act, award)


def grant_struck(act: Act, grant: Entry, correction: Entry) -> None:
    """Undone by hand, an approved claim waits again. A grant that goes with its roll keeps its status."""
    award = Award.objects.filter(grant=grant).first()
    if award and (correction.kind, correction.about_id) == ("undo", grant.pk):
        award.status = Status.CLAIMED if award.claim_id else Status.REVERSED
        award.save(update_fields=["status"])


def grant_restored(act: Act, grant: Entry, correction: Entry) -> None:
    Award.objects.filter(grant=grant).update(status=Status.GRANTED)


def objection_to_grant(grant: Entry) -> str:
    award = Award.objects.filter(grant=grant).first()
    if award is None:
        return "That XP has been granted again since."
    if award.status == Status.DECLINED:
        return "That claim has been declined since. Approve it after all instead."
    if award.lapsed:
        return "The roll no longer earns this XP. Restore or amend the roll instead."
    return ""


def _beside(award: Award) -> dict[str, Any]:
    """The fields that put an entry on the card of the award's roll or claim, with that card's audience."""
    origin = award.roll.entry if award.roll else award.claim
    return {"about": origin} if origin else {"audience": Audience.SHEET}


def _grant(act: Act, award: Award, place: Entry | None = None) -> Entry:
    """With a `place`, it counts as earned when that entry was made."""
    skill = award.skill = Skill.objects.get(pk=award.skill_id)
    award.status, award.xp_per_step = Status.GRANTED, AbilityList(act.campaign).settings.xp_per_step
    award.position = (skill.awards.aggregate(last=Max("position"))["last"] or 0) + 1
    former, where = skill.rating, _beside(award)
    edit = ask(skill, Train(award.xp_per_step), "xp", award.points)
    entry, book = record_edit_at(
        act, place, f"+{award}: {award.reason}", edit, kind="xp", quiet="about" in where, **where
    )
    skill, grants = book.adopt(skill), book.notes["grants"]
    award.grant = entry
    award.potential, award.at_potential = grants.get(entry.pk) or grants[None]
    award.save()
    reads = f"{rules.rating_in_play(skill.rating, award.potential)} of {award.potential}"
    stepped = skill.rating > former
    facts = GrantFacts(
        ability=skill.name, points=award.points, reads=reads, xp=skill.xp, step=award.xp_per_step, stepped=stepped
    )
    entry.data = facts
    entry.save(update_fields=["data"])
    if stepped:
        step = StepFacts(ability=skill.name, code=skill.ability.code, rating=skill.rating, potential=award.potential)
        # A roll's step is for the roll's audience. Any other is news for the whole table.
        audience = {} if award.roll else {"audience": Audience.SHEET if book.sheet.spare else Audience.EVERYONE}
        act.post("xp_step", f"{skill} rises to {reads}", figure=skill.figure, about=entry, data=step, **audience)
    return entry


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
