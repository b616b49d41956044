"""Whether imported entries, rolls and requests have what their kinds declare. Cards and pages rely on that."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec
from django.db.models import Exists, F, OuterRef, Q

from campaign.feed.kinds import KINDS
from campaign.models import Campaign
from characters.sheets.models import Character
from rolls.kinds import ROLL_KINDS
from rolls.models import Roll
from rolls.requests.models import Answer, Request


def faults_by_kind(campaign: Campaign) -> Iterator[str]:
    """Take only the first: each check relies on the ones before it."""
    for find in (_facts, _entries, faults_in_rolls, _requests):
        yield from find(campaign)


def _dated(kind: str, noun: str, at: datetime) -> str:
    return f"the {kind} {noun} of {at:%Y-%m-%d %H:%M} UTC"


def type_error(value: Any, expected: Any) -> str:
    try:
        msgspec.convert(value, expected)
    except msgspec.ValidationError as error:
        return str(error)
    return ""


def _facts(campaign: Campaign) -> Iterator[str]:
    """Each kind declares what its entries, rolls or requests hold."""
    for kind, at, data in campaign.entries.values_list("kind", "at", "data").iterator():
        if error := type_error(data, KINDS[kind].facts):
            yield f"{_dated(kind, 'entry', at)} has wrong facts ({error})"
    for model, declared in ((Roll, "facts"), (Request, "request_facts")):
        rows = model.objects.filter(entry__campaign=campaign).values_list("kind", "entry__at", "detail")
        for kind, at, detail in rows.iterator():
            if error := type_error(detail, getattr(ROLL_KINDS[kind], declared)):
                yield f"{_dated(kind, str(model._meta.verbose_name), at)} has wrong facts ({error})"


def _entries(campaign: Campaign) -> Iterator[str]:
    """What each kind of entry declares that it needs, beside its facts."""
    for kind in KINDS.values():
        own, faults = Q(kind=kind.name), {}
        if kind.game not in ("", campaign.game_slug):
            faults["belongs to another game"] = own
        if not kind.template:
            faults["has no card, so it must be quiet"] = own & Q(quiet=False)
        if model := kind.extended_by:
            has_row = Q(Exists(model._base_manager.filter(pk=OuterRef("pk"))))
            faults[f"lacks its {model._meta.verbose_name}"] = own & ~has_row
            faults[f"cannot have a {model._meta.verbose_name}"] = ~own & has_row
        if kind.about_kinds:
            faults[f"is not about a {' or '.join(kind.about_kinds)}"] = own & ~Q(about__kind__in=kind.about_kinds)
        if kind.needs_figure:
            faults["does not say whose it is"] = own & Q(figure=None)
        for fault, condition in faults.items():
            if entry := campaign.entries.filter(condition).first():
                yield f"{_dated(entry.kind, 'entry', entry.at)} {fault}"


def faults_in_rolls(campaign: Campaign) -> Iterator[str]:
    for roll in Roll.objects.filter(entry__campaign=campaign).annotate(at=F("entry__at")).iterator():
        if fault := _fault_in(roll, campaign):
            yield f"{_dated(roll.kind, 'roll', roll.at)} {fault}"


def _fault_in(roll: Roll, campaign: Campaign) -> str:
    kind = ROLL_KINDS[roll.kind]
    if kind.game not in ("", campaign.game_slug):
        return "belongs to another game"
    for name in kind.required_fields:
        if getattr(roll, name) is None:
            return f"has no {name}"
    expected = kind.expected_dice(roll)
    if expected is not None and expected != [sides for sides, _, _ in roll.dice]:
        return f"must have the dice {', '.join(f'd{sides}' for sides in expected)}"
    if roll.chosen and (roll.chosen != 1 or len(roll.faces) < 2):
        return "chooses a die that it does not have"
    return ""


def _requests(campaign: Campaign) -> Iterator[str]:
    for kind, at in Request.objects.filter(entry__campaign=campaign).values_list("kind", "entry__at").iterator():
        if ROLL_KINDS[kind].game not in ("", campaign.game_slug) or not ROLL_KINDS[kind].can_be_requested:
            yield f"{_dated(kind, 'request', at)} is for a roll that this game cannot ask for"
    answers = Answer.objects.filter(request__entry__campaign=campaign)
    if answers.exclude(Exists(Character.objects.filter(pk=OuterRef("figure")))).exists():
        yield "a request asks someone who is not a character"
