from datetime import UTC, datetime, timedelta
from typing import TypedDict

from django.core.exceptions import ValidationError
from django.utils import timezone

from campaign.acts import Act, master_service, service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.models import Figure
from campaign.seats.models import Seat
from characters.planning.models import MOST_CHANGES, Plan, Reply, in_words, validate_moment

KIND = "next_session"
FURTHEST = timedelta(days=365)


class PlanFacts(TypedDict):
    starts_at: str
    """ISO 8601, in UTC."""
    cancelled: bool
    evening: int


@master_service
def plan(act: Act, starts_at: datetime) -> Entry:
    now, starts_at = timezone.now(), starts_at.astimezone(UTC)
    if not now < starts_at <= now + FURTHEST:
        raise Refused("Choose a time that is still to come, within a year.")
    before, when = _current(act), in_words(starts_at, act.campaign)
    if before and before.is_ahead:
        if before.starts_at == starts_at:
            raise Refused("The next session is at that time already.")
        text = f"Moved the next session from {before} to {when}. Please answer again."
    else:
        text = f"The next session is on {when}."
    evening = before.evening if before else 1
    if before and before.starts_at <= now:
        evening += 1
    return _post(act, text, PlanFacts(starts_at=starts_at.isoformat(), cancelled=False, evening=evening))


@master_service
def cancel(act: Act, stamp: str) -> Entry:
    planned = _as_shown(act, stamp)
    facts = PlanFacts(starts_at=planned.stamp, cancelled=True, evening=planned.evening)
    return _post(act, f"Cancelled the session of {planned}.", facts)


@service
def reply(act: Act, who: Seat | Figure, answer: str, stamp: str) -> Entry:
    if who != act.seat:
        act.require_master()
    if answer not in Reply.Answer.values:
        raise Refused("Answer yes, no or maybe.")
    planned = _as_shown(act, stamp)
    values = {"answer": answer, "given_for": planned.starts_at, "evening": planned.evening}
    whose = {"seat": who} if isinstance(who, Seat) else {"figure": who}
    Reply.objects.update_or_create(campaign=act.campaign, **whose, defaults=values)
    return act.refresh_pages()


def follow_correction(act: Act, entry: Entry, correction: Entry) -> None:
    if newest := act.campaign.entries.filter(kind=KIND, struck=False).order_by("id").last():
        _store(act, newest.data)
    else:
        _store(act, entry.data | {"cancelled": True})


def _current(act: Act) -> Plan | None:
    return Plan.objects.filter(campaign=act.campaign).first()


def _as_shown(act: Act, stamp: str) -> Plan:
    """The plan, if it is still the one that the page showed."""
    planned = _current(act)
    if planned is None or planned.cancelled:
        raise Refused("No session is planned any more.")
    if not planned.is_ahead:
        raise Refused("The time of that session has passed.")
    if planned.stamp != stamp:
        raise Refused(f"The next session has just been moved to {planned}.")
    return planned


def _post(act: Act, text: str, facts: PlanFacts) -> Entry:
    _store(act, facts)
    return act.post(KIND, text, data=facts)


def _store(act: Act, facts: PlanFacts) -> None:
    # An imported entry may hold anything of the right type.
    try:
        starts_at = datetime.fromisoformat(facts["starts_at"])
        validate_moment(starts_at)
    except (ValueError, ValidationError):
        raise Refused("The time of an earlier plan cannot be read. Plan the next session anew.") from None
    before = _current(act)
    values = {
        "starts_at": starts_at.astimezone(UTC),
        "cancelled": facts["cancelled"],
        "evening": min(abs(facts["evening"]), MOST_CHANGES),
        "sequence": before.sequence + 1 if before else 0,
    }
    Plan.objects.update_or_create(campaign=act.campaign, defaults=values)
