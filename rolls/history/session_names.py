"""A game session is known by its date, and where a day had several, by its place among them too."""

from collections import defaultdict
from datetime import date
from functools import cached_property

from django.db.models import Count

from campaign.models import Campaign, GameSession


class SessionNames:
    """One query serves a whole page."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def _shared_days(self) -> dict[date, list[int]]:
        sessions = self.campaign.sessions
        shared = sessions.values("date").annotate(count=Count("*")).filter(count__gt=1).values("date")
        days = defaultdict(list)
        for pk, day in sessions.filter(date__in=shared).values_list("pk", "date"):
            days[day].append(pk)
        return dict(days)

    def place(self, session: GameSession) -> str:
        """Such as "session 2 of 3". Empty for the only one of its day."""
        that_day = self._shared_days.get(session.date, [])
        return f"session {that_day.index(session.pk) + 1} of {len(that_day)}" if session.pk in that_day else ""

    def name(self, session: GameSession) -> str:
        place = self.place(session)
        return f"{session}, {place}" if place else str(session)
