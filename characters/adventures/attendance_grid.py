"""Characters by adventures: who took part in what, and what it earned them."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Min, Q, QuerySet

from campaign.models import Adventure, Campaign
from campaign.text import fold
from characters.adventures.models import Attendance, Part
from characters.ledger.models import Change
from characters.rulebook import rulebook


@dataclass
class Cell:
    character: Any
    sessions: int
    sessions_held: int
    ruling: str
    credited: bool

    @property
    def attendance(self) -> str:
        return f"{self.sessions} of {self.sessions_held} sessions" if self.sessions and self.sessions_held > 1 else ""

    @property
    def mark(self) -> str:
        if self.credited:
            return "counted"
        if self.ruling == Part.Ruling.DIED:
            return "died"
        if self.ruling == Part.Ruling.NO_CREDIT:
            return "not counted"
        return "took part" if self.sessions or self.ruling else "absent"


def characters_in(campaign: Campaign, name: str = "") -> list[Any]:
    """The columns: those with `name` in their own."""
    sheets = rulebook(campaign).sheets(campaign).filter(spare=False).order_by("status", "id")
    return [each for each in sheets if fold(name) in fold(each)]


def adventures_in(campaign: Campaign) -> QuerySet[Any]:
    """The rows, newest first."""
    played = Adventure.objects.public().filter(campaign=campaign).defer("summary")
    kept = Q(sessions__removed=False)
    dated = played.annotate(began=Min("sessions__date", filter=kept), session_count=Count("sessions", filter=kept))
    return dated.order_by(F("began").desc(nulls_first=True), "-id")


def rows(adventures: list[Any], characters: list[Any]) -> list[tuple[Adventure, list[Cell]]]:
    """For some of `adventures_in` and some of `characters_in`."""
    attended = Attendance.objects.filter(session__adventure__in=adventures, character__in=characters)
    sessions = Counter(attended.values_list("session__adventure", "character"))
    parts = Part.objects.filter(adventure__in=adventures, character__in=characters)
    rulings = {(part.adventure_id, part.character_id): part.ruling for part in parts}
    credits = Change.objects.filter(adventure__in=adventures, undone=False)
    credited = set(credits.values_list("adventure", "figure"))

    def cell(adventure: Any, character: Any) -> Cell:
        pair = (adventure.pk, character.pk)
        return Cell(character, sessions[pair], adventure.session_count, rulings.get(pair, ""), pair in credited)

    return [(adventure, [cell(adventure, who) for who in characters]) for adventure in adventures]
