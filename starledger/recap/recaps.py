"""What happened in one game session, as far as one viewer may know."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Any, cast

from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet, prefetch_related_objects
from django.template.defaultfilters import pluralize

from campaign.feed.audiences import entries_for, readable
from campaign.feed.cards import Card, cards
from campaign.feed.models import Audience, Entry
from campaign.models import Figure, GameSession
from campaign.notes.mentions import met_in
from campaign.notes.models import Handout, Note
from campaign.notes.permissions import handouts_to, notes_for
from campaign.pictures.models import Showing
from campaign.pictures.showing import shown_in
from campaign.seats.everyone import everyone
from campaign.seats.models import Seat
from characters.ledger.models import Change
from characters.sheets.models import Character
from rolls.history.session_names import SessionNames
from rolls.history.sides import with_sides
from rolls.history.tallies import COUNTS, HAS_ODDS, PASSES, Luck, Results, Tally, luck_of, results_of, tallies_by, tally
from rolls.models import Outcome
from rolls.presenters import RollPresenter, rolls_for
from starledger.recap import advancement
from starledger.recap.fights import Fighting
from starledger.recap.models import Star

MOST_LISTED = 5
MOST_FACES = 12
MOST_UNLIKELY = 3
MOST_STARRED = 50
# Results that were likelier than this are not listed as unlikely.
UNLIKELY = 0.35
# A longer gap between entries does not count as playing time. Usually End session was pressed the next day.
LONGEST_BREAK = timedelta(hours=4)


@dataclass
class Guest:
    character: Character
    player: str
    arrived: datetime | None
    tally: Tally | None


@dataclass
class Recap:
    """Each part is read when it is first asked for, in a number of queries that does not grow with the session."""

    seat: Seat
    session: GameSession
    star_page: int | str = 1

    def for_everyone(self) -> "Recap":
        """As a player with no part in any secret reads it."""
        return Recap(everyone(self.seat.campaign), self.session)

    @property
    def entries(self) -> QuerySet[Entry]:
        return entries_for(self.seat).filter(session=self.session)

    @property
    def rolls(self) -> QuerySet[Any]:
        return with_sides(rolls_for(self.seat)).filter(entry__session=self.session)

    @cached_property
    def name(self) -> str:
        return SessionNames(self.seat.campaign).name(self.session)

    @property
    def is_running(self) -> bool:
        return self.session.pk == self.seat.campaign.running_session_id

    @cached_property
    def length(self) -> str:
        began, ended = self.session.started_at, self.session.ended_at
        if not (began and ended) or self.is_running:
            return ""
        in_the_open = self.session.entries.filter(audience=Audience.EVERYONE, at__range=(began, ended))
        moments = [began, *in_the_open.order_by("at").values_list("at", flat=True), ended]
        gaps = (later - earlier for earlier, later in pairwise(moments))
        seconds = sum(gap.total_seconds() for gap in gaps if gap <= LONGEST_BREAK)
        hours, minutes = divmod(max(1, round(seconds / 60)), 60)
        parts = ((hours, "hour"), (minutes, "minute"))
        return " ".join(f"{count} {unit}{pluralize(count)}" for count, unit in parts if count)

    @cached_property
    def _results(self) -> Results:
        return results_of(self.rolls)

    @cached_property
    def tally(self) -> Tally:
        return tally(self._results)

    @cached_property
    def luck(self) -> Luck | None:
        return luck_of(self._results)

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

    def _presenters(self, rolls: QuerySet[Any]) -> list[RollPresenter]:
        return [RollPresenter(roll, self.seat) for roll in rolls.select_related("entry__figure", "entry__author")]

    def _with_outcome(self, outcome: Outcome) -> list[RollPresenter]:
        return self._presenters(self.rolls.filter(COUNTS, shown_outcome=outcome).order_by("pk")[:MOST_LISTED])

    @cached_property
    def criticals(self) -> list[RollPresenter]:
        return self._with_outcome(Outcome.CRITICAL)

    @cached_property
    def fumbles(self) -> list[RollPresenter]:
        return self._with_outcome(Outcome.FUMBLE)

    @cached_property
    def long_shots(self) -> list[RollPresenter]:
        passed = self.rolls.filter(HAS_ODDS, PASSES, shown_chance__lte=UNLIKELY)
        return self._presenters(passed.order_by("shown_chance", "pk")[:MOST_UNLIKELY])

    @cached_property
    def upsets(self) -> list[RollPresenter]:
        failed = self.rolls.filter(HAS_ODDS, ~PASSES, shown_chance__gte=1 - UNLIKELY)
        # A near miss that succeeded at a cost did work.
        failed = failed.exclude(~Q(cost=""), shown_outcome=Outcome.NEAR_MISS)
        return self._presenters(failed.order_by("-shown_chance", "pk")[:MOST_UNLIKELY])

    @property
    def _starred(self) -> QuerySet[Entry]:
        return self.entries.filter(Exists(Star.objects.filter(entry=OuterRef("pk"))), struck=False).order_by("id")

    @cached_property
    def stars(self) -> Page[Entry]:
        return Paginator(self._starred, MOST_STARRED).get_page(self.star_page)

    @cached_property
    def starred(self) -> list[Card]:
        return cards(self.seat, cast(QuerySet[Entry], self.stars.object_list))

    @cached_property
    def pictures(self) -> list[str]:
        """The digests of those that were shown."""
        return [each.picture for each in self._shown if not each.note_id]

    @cached_property
    def _shown(self) -> list[Showing]:
        return shown_in(self.session)

    @cached_property
    def handouts(self) -> list[Note]:
        """Notes that were shown or handed out, if the viewer may still read them, apart from those `met`."""
        known = Handout.objects.all() if self.seat.is_master else handouts_to(self.seat)
        given = known.filter(entry__session=self.session).values("note")
        shown = [each.note_id for each in self._shown if each.note_id]
        notes = notes_for(self.seat).filter(Q(pk__in=given) | Q(pk__in=shown), removed=False)
        return [note for note in notes.prefetch_related("attachments").order_by("id") if note not in self.met]

    @cached_property
    def met(self) -> list[Note]:
        """People and places. Everyone may read their notes."""
        notes = met_in(self.session)
        prefetch_related_objects(notes, "attachments")
        return notes

    @cached_property
    def fighting(self) -> Fighting:
        return Fighting(self.seat, self.session)

    @cached_property
    def foes(self) -> list[Figure]:
        return list(dict.fromkeys(foe for battle in self.fighting.battles for foe in battle.foes))[:MOST_FACES]

    @cached_property
    def loot(self) -> list[Entry]:
        """What was handed on is still loot. What was removed again in the same session is not."""
        removals = Change.objects.filter(entry__session=self.session, entry__struck=False, stat="held", after=0)
        removed = removals.filter(operation__in=["set", "recorded"]).values("holding")
        gains = self.entries.filter(data__loot=True, struck=False).exclude(changes__holding__in=removed)
        return list(gains.select_related("figure").order_by("id"))

    @cached_property
    def credited(self) -> list[str]:
        """The characters who were credited with the adventure in this session."""
        here = Q(entry__session=self.session) | Q(entry__about__session=self.session)
        credits = Change.objects.filter(here, readable(self.seat, "entry__"), adventure=self.session.adventure_id)
        return list(credits.filter(undone=False).order_by("figure_id").values_list("figure__name", flat=True))

    @cached_property
    def growth(self) -> list[advancement.Growth]:
        return advancement.of_session(self.seat, self.session)
