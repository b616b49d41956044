"""A game session is known by its date, and where a day had several, by its place among them too."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from functools import cached_property

from django.db.models import Count

from campaign.models import Campaign, GameSession


class SessionNames:
    """One query serves a whole page. With `days`, it can name only the sessions of those."""

    def __init__(self, campaign: Campaign, days: Collection[date] | None = None) -> None:
        self.campaign, self.days = campaign, days

    @cached_property
    def _shared_days(self) -> dict[date, list[int]]:
        sessions = self.campaign.sessions
        repeated = sessions.values("date").annotate(count=Count("*")).filter(count__gt=1).values("date")
        wanted = repeated if self.days is None else self.days
        days = defaultdict(list)
        for pk, day in sessions.filter(date__in=wanted).values_list("pk", "date"):
            days[day].append(pk)
        return {day: ids for day, ids in days.items() if len(ids) > 1}

    def place(self, session: GameSession) -> str:
        """Such as "session 2 of 3". Empty for the only one of its day."""
        that_day = self._shared_days.get(session.date, [])
        return f"session {that_day.index(session.pk) + 1} of {len(that_day)}" if session.pk in that_day else ""

    def name(self, session: GameSession) -> str:
        place = self.place(session)
        return f"{session}, {place}" if place else str(session)
