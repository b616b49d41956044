"""What happened in one game session, as far as one viewer may know."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils.text import get_text_list

from campaign.feed.audiences import entries_for, may_read
from campaign.feed.cards import Card, cards
from campaign.models import Audience, Entry, Figure, GameSession, Seat
from characters.models import Change, Character, Fight, Turn
from characters.recap import growth
from characters.recap.models import Star
from rolls.history.tallies import HAS_ODDS, PASSES, STANDS, Luck, Results, Tally, luck_of, results_of, tallies_by, tally
from rolls.models import Outcome
from rolls.reading import Reading, rolls_for

MOST_LISTED = 5
MOST_UNLIKELY = 3
MOST_STARRED = 50
# A result with better odds than these is no story.
UNLIKELY = 0.35


def listed(things: Any) -> str:
    return str(get_text_list([str(each) for each in things], "and"))


@dataclass
class Guest:
    character: Character
    player: str
    arrived: datetime | None
    tally: Tally | None


@dataclass
class Battle:
    fight: Fight
    foes: list[Figure]
    fallen: list[Figure] = field(default_factory=list)


@dataclass
class Recap:
    """Each part is read when it is first asked for, in a number of queries that does not grow with the session."""

    seat: Seat
    session: GameSession

    @property
    def entries(self) -> QuerySet[Entry]:
        return entries_for(self.seat).filter(session=self.session)

    @property
    def rolls(self) -> QuerySet[Any]:
        return rolls_for(self.seat).filter(entry__session=self.session)

    @property
    def is_running(self) -> bool:
        return self.session.pk == self.seat.campaign.running_session_id

    @property
    def length(self) -> str:
        began, ended = self.session.started_at, self.session.ended_at
        if not (began and ended) or self.is_running:
            return ""
        hours, minutes = divmod(max(1, round((ended - began).total_seconds() / 60)), 60)
        parts = ((hours, "hour"), (minutes, "minute"))
        return " ".join(f"{count} {unit}{'s' * (count > 1)}" for count, unit in parts if count)

    @cached_property
    def _results(self) -> Results:
        return results_of(self.rolls)

    @cached_property
    def tally(self) -> Tally:
        return tally(self._results)

    @cached_property
    def luck(self) -> Luck | None:
        """The party's: an opponent's success is no luck of theirs."""
        return luck_of(results_of(self.rolls.filter(entry__figure__character__isnull=False)))

    @cached_property
    def guests(self) -> list[Guest]:
        tallies = tallies_by(self._results, "figure")
        arrivals = dict(self.entries.filter(kind="notice", data__arrival=True).values_list("figure", "at"))
        return [
            Guest(
                each.character,
                str(each.player or each.character.played_by),
                arrivals.get(each.character_id),
                tallies.get(each.character_id),
            )
            for each in self.session.attendance.select_related("character", "player")
        ]

    def _readings(self, rolls: QuerySet[Any]) -> list[Reading]:
        return [Reading(roll, self.seat) for roll in rolls.select_related("entry__figure", "entry__author")]

    def _with_outcome(self, outcome: Outcome) -> list[Reading]:
        return self._readings(self.rolls.filter(STANDS, shown_outcome=outcome).order_by("pk")[:MOST_LISTED])

    @cached_property
    def criticals(self) -> list[Reading]:
        return self._with_outcome(Outcome.CRITICAL)

    @cached_property
    def fumbles(self) -> list[Reading]:
        return self._with_outcome(Outcome.FUMBLE)

    @cached_property
    def long_shots(self) -> list[Reading]:
        passed = self.rolls.filter(HAS_ODDS, PASSES, shown_chance__lte=UNLIKELY)
        return self._readings(passed.order_by("shown_chance", "pk")[:MOST_UNLIKELY])

    @cached_property
    def upsets(self) -> list[Reading]:
        failed = self.rolls.filter(HAS_ODDS, ~PASSES, shown_chance__gte=1 - UNLIKELY)
        return self._readings(failed.order_by("-shown_chance", "pk")[:MOST_UNLIKELY])

    @cached_property
    def starred(self) -> list[Card]:
        entries = self.entries.filter(Exists(Star.objects.filter(entry=OuterRef("pk"))), struck=False)
        return cards(self.seat, entries.order_by("id")[:MOST_STARRED])

    @cached_property
    def _falls_and_deaths(self) -> list[Change]:
        fell, died = Q(stat="vitality", after=0), Q(stat="status", after=Character.Status.DEAD)
        lines = Change.objects.filter(fell | died, entry__session=self.session, undone=False)
        return [line for line in lines.select_related("figure__opponent", "entry__figure") if self._saw(line)]

    def _saw(self, line: Change) -> bool:
        # The table shows that an opponent is down, even while its numbers are the game master's alone.
        in_plain_sight = line.entry.audience == Audience.SHEET and hasattr(line.figure, "opponent")
        return may_read(self.seat, line.entry) or (in_plain_sight and not line.figure.hidden)

    @cached_property
    def deaths(self) -> list[Figure]:
        return list(dict.fromkeys(line.figure for line in self._falls_and_deaths if line.stat == "status"))

    @cached_property
    def battles(self) -> list[Battle]:
        turns = Turn.objects.filter(figure__opponent__isnull=False).select_related("figure")
        known = Prefetch("turns", turns if self.seat.is_master else turns.filter(figure__hidden=False))
        fights = Fight.objects.filter(began__session=self.session).select_related("began").order_by("began_id")
        return [
            Battle(fight, [turn.figure for turn in fight.turns.all()], self._fallen(fight))
            for fight in fights.prefetch_related(known)
        ]

    def _fallen(self, fight: Fight) -> list[Figure]:
        during = (
            line
            for line in self._falls_and_deaths
            if fight.began_id < line.entry_id and (fight.ended_id is None or line.entry_id < fight.ended_id)
        )
        return list(dict.fromkeys(line.figure for line in during if line.stat == "vitality"))

    @property
    def other_falls(self) -> list[Figure]:
        """Those who fell outside this session's fights."""
        in_battle = {figure for battle in self.battles for figure in battle.fallen}
        fallen = dict.fromkeys(line.figure for line in self._falls_and_deaths if line.stat == "vitality")
        return [figure for figure in fallen if figure not in in_battle]

    @cached_property
    def loot(self) -> list[Entry]:
        return list(self.entries.filter(data__loot=True, struck=False).select_related("figure").order_by("id"))

    @cached_property
    def credited(self) -> list[str]:
        """Who has the adventure to their name since this session."""
        credits = self.entries.filter(kind="credit", struck=False, changes__adventure=self.session.adventure_id)
        return list(credits.order_by("figure_id").values_list("figure__name", flat=True))

    @cached_property
    def growth(self) -> list[growth.Growth]:
        return growth.of_session(self.seat, self.session)
