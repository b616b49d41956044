"""Earning, claiming and taking back XP. Whatever happens to an award, `_settle` makes the skill agree with it."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Max

from campaign.acts import Act, master_service, service
from campaign.errors import Refused
from campaign.models import Audience, Entry
from characters.ledger.writing import fresh, record, set_to
from characters.models import Character
from characters.rulebook import rulebook
from characters.training import rules
from characters.training.models import Award, Skill
from characters.training.ratings import AbilityList, Rating
from characters.training.services.skills import trainable
from rolls.models import Roll

Status = Award.Status
MAX_WAITING_CLAIMS = 50


def replay(skill: Skill, awards: Iterable[Award]) -> tuple[int, int]:
    """The rating and XP that these awards give, noting on each how much of it came at the potential."""
    return _train(skill.start, skill.start_xp, awards)


def _train(rating: int, xp: int, awards: Iterable[Award]) -> tuple[int, int]:
    for each in awards:
        terms = (rating, xp, each.potential, each.points, each.xp_per_step)
        each.at_potential = rules.points_at_potential(*terms)
        rating, xp = rules.train(*terms)
    return rating, xp


def counting(skill: Skill) -> list[Award]:
    return list(skill.awards.filter(status=Status.GRANTED, lapsed=False).order_by("position"))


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
    """What a roll with this rating must keep in its `detail` for `settle_roll`."""
    return {"code": rating.code, "learned": rating.is_learned}


def settle_roll(act: Act, roll: Roll, *, is_attack: bool) -> None:
    """A passed check earns 1 XP, and so does an attack, hit or miss."""
    if not roll.detail.get("learned"):
        return
    earns = roll.takes_effect and (is_attack or roll.succeeded)
    if award := Award.objects.filter(roll=roll).first():
        if award.lapsed == earns:
            counted, award.lapsed = award.counts, not earns
            _settle(act, award, counted)
        return
    skills = Skill.objects.filter(ability__listed=True, ability__campaign__training__enabled=True, original=0)
    skill = earns and skills.filter(figure=roll.entry.figure, ability__code=roll.detail["code"]).first()
    if not skill:
        return
    award = Award(skill=skill, roll=roll, points=1, reason="an attack" if is_attack else "a passed check")
    was_asked_for = roll.entry.about and roll.entry.about.kind == "request"
    if was_asked_for or roll.entry.session_id:
        award.status = Status.GRANTED
        _grant(act, award)
    else:
        _claim(act, award, about=roll.entry, quiet=True)


@master_service
def answer_claims(act: Act, claims: Sequence[Award], approve: bool) -> Entry:
    waiting = [each for each in Award.objects.filter(pk__in=[each.pk for each in claims]) if each.is_waiting]
    if not waiting:
        raise Refused("That claim is no longer waiting.")
    entries = [_set_status(act, each, Status.GRANTED if approve else Status.DECLINED) for each in waiting]
    return entries[0]


@master_service
def set_counting(act: Act, award: Award, counts: bool) -> Entry:
    """Reverse an award, or let one that was reversed or declined count after all."""
    award = Award.objects.get(pk=award.pk)
    if award.lapsed:
        raise Refused("The roll no longer earns this XP. Restore or amend the roll instead.")
    if award.counts == counts:
        raise Refused("This XP counts already." if counts else "This XP does not count as it is.")
    return _set_status(act, award, Status.GRANTED if counts else Status.REVERSED)


def undo_grant(act: Act, entry: Entry) -> Entry:
    return set_counting(act, entry.granted_award, False)


def _set_status(act: Act, award: Award, status: str) -> Entry:
    counted, award.status = award.counts, status
    return _settle(act, award, counted)


def _settle(act: Act, award: Award, counted: bool) -> Entry:
    if award.counts != counted:
        return _grant(act, award) if award.counts else _take_back(act, award)
    award.save()
    return act.signal(figure=award.skill.figure, **_beside(award))


def _beside(award: Award) -> dict[str, Any]:
    """The fields that put an entry on the card of the award's roll or claim, with that card's audience."""
    origin = award.roll.entry if award.roll else award.claim
    return {"about": origin} if origin else {"audience": Audience.SHEET}


def _grant(act: Act, award: Award) -> Entry:
    skill = award.skill = Skill.objects.get(pk=award.skill_id)
    sheet, abilities = rulebook(act.campaign).sheet_of(skill.figure), AbilityList(act.campaign)
    # An ability that has left the list has no potential now, but its old rolls can still be corrected.
    listed, former = abilities.ratings(sheet).get(skill.ability.code), skill.rating
    potential = listed.potential if listed else award.potential
    if award.position is None:
        award.position = (skill.awards.aggregate(last=Max("position"))["last"] or 0) + 1
        award.potential, award.xp_per_step = potential, abilities.settings.xp_per_step
        rating, xp = _train(skill.rating, skill.xp, [award])
    else:
        rating, xp = _replay_with(award)
    reads = f"{rules.rating_in_play(rating, potential)} of {potential}"
    facts = {"ability": skill.name, "points": award.points, "reads": reads, "xp": xp, "step": award.xp_per_step}
    facts["stepped"] = rating > former
    where = _beside(award)
    award.grant = entry = record(
        act,
        f"+{award}: {award.reason}",
        set_to(skill, rating=rating, xp=xp),
        kind="xp",
        quiet="about" in where,
        data=facts,
        **where,
    )
    award.save()
    if rating > former:
        facts = {"ability": skill.name, "code": skill.ability.code, "rating": rating, "potential": potential}
        # A roll's step is for the roll's audience. Any other is news for the whole table.
        audience = {} if award.roll else {"audience": Audience.SHEET if sheet.spare else Audience.EVERYONE}
        act.post("xp_step", f"{skill} rises to {reads}", figure=sheet, about=entry, data=facts, **audience)
    return entry


def _take_back(act: Act, award: Award) -> Entry:
    skill, grant = Skill.objects.get(pk=award.skill_id), award.grant
    assert grant
    grant.struck = True
    grant.save(update_fields=["struck"])
    grant.changes.update(undone=True)
    rating, xp = _replay_with(award)
    where = {"about": grant.about, "quiet": True} if grant.about else {"about": grant}
    entry = record(act, f"Took back {award}", set_to(skill, rating=rating, xp=xp), kind="xp_note", **where)
    steps = skill.figure.entries.filter(kind="xp_step", struck=False, data__code=skill.ability.code)
    for step in steps.filter(data__rating__gt=rating):
        step.struck = True
        step.save(update_fields=["struck"])
        act.signal(about=step, figure=step.figure)
    return entry


def _replay_with(award: Award) -> tuple[int, int]:
    """The skill's rating and XP now that this award, from somewhere in its ledger, has come or gone."""
    award.save()
    awards = counting(award.skill)
    noted = {each.pk: each.at_potential for each in awards}
    result = replay(award.skill, awards)
    Award.objects.bulk_update([each for each in awards if each.at_potential != noted[each.pk]], ["at_potential"])
    award.refresh_from_db(fields=["at_potential"])
    return result
