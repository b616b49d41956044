"""What the characters gained from a session.

Beside Ability XP, a game marks its own gains in an entry's facts: `milestone` for one that is news by itself,
and `units` with their `unit` and `score` for those that add up.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Max, Min, Q, QuerySet, prefetch_related_objects

from campaign.feed.audiences import entries_for
from campaign.feed.models import Entry
from campaign.models import Figure, GameSession
from campaign.seats.models import Seat

GAINS = Q(kind__in=["xp", "xp_step"]) | Q(data__milestone=True) | Q(data__units__gt=0)


@dataclass
class Growth:
    figure: Figure
    gains: list[tuple[str, str]]
    """A headline, and the numbers behind it."""


def _aftermath(seat: Seat, session: GameSession) -> QuerySet[Entry]:
    """From the end of a session to the start of the next. That is when most Levels are taken."""
    last = session.entries.aggregate(last=Max("id"))["last"]
    if last is None:
        return Entry.objects.none()
    between = entries_for(seat).filter(session=None, id__gt=last)
    following = seat.campaign.sessions.filter(id__gt=session.pk, started_at__isnull=False).order_by("id").first()
    first = following and following.entries.aggregate(first=Min("id"))["first"]
    return between.filter(id__lt=first) if first else between


def of_session(seat: Seat, session: GameSession) -> list[Growth]:
    found = [
        entry
        for entries in (entries_for(seat).filter(session=session), _aftermath(seat, session))
        for entry in entries.filter(GAINS, struck=False).select_related("figure").order_by("id")
    ]
    prefetch_related_objects([entry for entry in found if entry.data.get("milestone")], "changes")
    by_figure = defaultdict(list)
    for entry in found:
        by_figure[entry.figure].append(entry)
    return [Growth(figure, list(_gains(entries))) for figure, entries in by_figure.items() if figure]


def _gains(entries: list[Entry]) -> Iterator[tuple[str, str]]:
    highest_steps: dict[str, str] = {}
    earned: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in entries:
        facts = entry.data
        if facts.get("milestone"):
            # A rise may have gone with an earlier award that was undone.
            lines = [line for line in entry.changes.all() if line.public and line.is_shown and not line.came_to_nothing]
            if lines:
                yield entry.text, ", ".join(map(str, lines))
        if entry.kind == "xp_step":
            highest_steps[facts["code"]] = entry.text
        elif entry.kind == "xp":
            earned["XP"][facts["ability"]] += facts["points"]
        elif facts.get("units", 0) > 0:
            earned[facts["unit"]][facts["score"]] += facts["units"]
    yield from ((text, "") for text in highest_steps.values())
    for unit, amounts in earned.items():
        yield f"+{amounts.total()} {unit}", ", ".join(f"{name} {amount}" for name, amount in amounts.most_common())
