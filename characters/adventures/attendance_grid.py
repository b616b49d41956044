"""Characters by adventures: who took part in what, and what it earned them."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Min

from campaign.models import Adventure, Campaign
from characters.adventures.models import Attendance, Part
from characters.ledger.models import Change
from characters.rulebook import rulebook


@dataclass
class Cell:
    character: Any
    sessions: int
    ruling: str
    credited: bool

    @property
    def mark(self) -> str:
        if self.credited:
            return "counted"
        if self.ruling == Part.Ruling.DIED:
            return "died"
        if self.ruling == Part.Ruling.NO_CREDIT:
            return "not counted"
        return "took part" if self.sessions or self.ruling else "absent"


@dataclass
class Grid:
    characters: list[Any]
    rows: list[tuple[Adventure, list[Cell]]]


def build(campaign: Campaign) -> Grid:
    characters = list(rulebook(campaign).sheets(campaign).filter(spare=False).order_by("status", "id"))
    played = Adventure.objects.public().filter(campaign=campaign)
    dated = played.annotate(began=Min("sessions__date"), session_count=Count("sessions"))
    attended = Attendance.objects.filter(session__campaign=campaign)
    sessions = Counter(attended.values_list("session__adventure", "character"))
    parts = Part.objects.filter(adventure__campaign=campaign)
    rulings = {(part.adventure_id, part.character_id): part.ruling for part in parts}
    credits = Change.objects.filter(adventure__campaign=campaign, undone=False)
    credited = set(credits.values_list("adventure", "figure"))

    def cell(adventure: Adventure, character: Any) -> Cell:
        pair = (adventure.pk, character.pk)
        return Cell(character, sessions[pair], rulings.get(pair, ""), pair in credited)

    newest_first = dated.order_by(F("began").desc(nulls_first=True), "-id")
    return Grid(characters, [(each, [cell(each, who) for who in characters]) for each in newest_first])
