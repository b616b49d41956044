"""Earning, claiming and taking back XP."""

from collections.abc import Sequence
from typing import Any, Required, TypedDict

from campaign.acts import Act, master_service, service
from campaign.exceptions import Refused
from campaign.feed import undo
from campaign.feed.models import Audience, Entry
from characters.ledger.writing import fresh
from characters.sheets.models import Character
from characters.training.models import Award, Skill
from characters.training.operations import open_books
from characters.training.ratings import AbilityList, Rating, skills_of
from characters.training.services.grants import beside_origin, grant_each, grant_one
from characters.training.services.skills import skill_of
from rolls.models import Roll

Status = Award.Status
MAX_WAITING_CLAIMS = 50


class RollFacts(TypedDict, total=False):
    """What a roll with a rating keeps for `settle_roll`."""

    code: Required[str]
    learned: bool


def _learned(abilities: AbilityList, sheet: Character, rating: Rating) -> Skill:
    if not abilities.settings.enabled:
        raise Refused("Ability XP is switched off in this campaign's settings.")
    skill = skill_of(rating)
    if rating.is_original:
        raise Refused(f"{rating} is one of {sheet}'s originals. It follows its formula and earns no XP.")
    return skill


@master_service
def award(act: Act, sheets: Sequence[Character], code: str, points: int, reason: str) -> Entry:
    """Those who have it as an original are passed over, unless that leaves nobody."""
    abilities = AbilityList(act.campaign)
    abilities.require(code)
    sheets = list(abilities.game.sheets(act.campaign).filter(pk__in=[each.pk for each in sheets]))
    if not sheets:
        raise Refused("Tick at least one character.")
    known = skills_of(sheets)
    ratings = {each: abilities.rate(abilities.scores_of(each), known[each.pk])[code] for each in sheets}
    learners = [each for each in sheets if ratings[each].is_learned] or sheets
    awards = [Award(skill=_learned(abilities, each, ratings[each]), points=points, reason=reason) for each in learners]
    entries = grant_each(act, awards, open_books(abilities, learners, known))
    if passed_over := ", ".join(each.name for each in sheets if each not in learners):
        text = f"No XP for {passed_over}: {abilities.definitions[code].name} is an original."
        act.notice(text, audience=Audience.MASTERS)
    return entries[0]


@service
def claim(act: Act, sheet: Character, code: str, points: int, reason: str) -> Entry:
    sheet = fresh(act, sheet)
    abilities = AbilityList(act.campaign)
    skill = _learned(abilities, sheet, abilities.rating(sheet, code))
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
        grant_one(act, award, None if roll.was_blind else roll.entry)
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
    entries = [grant_one(act, each) if approve else _decline(act, each) for each in waiting]
    return entries[0]


def _decline(act: Act, award: Award) -> Entry:
    Award.objects.filter(pk=award.pk).update(status=Status.DECLINED)
    return act.refresh_pages(figure=award.skill.figure, **beside_origin(award))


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
    return grant_one(act, award)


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
