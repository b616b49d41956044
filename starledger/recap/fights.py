"""A session's fights, and who fell or died in it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Prefetch, Q

from campaign.feed.audiences import may_read
from campaign.feed.models import Audience
from campaign.figure_kinds import roles
from campaign.models import Figure, GameSession
from campaign.seats.models import Seat
from characters.combat.models import Fight, Turn
from characters.figure_kinds import FigureKind, figure_kinds, kind_of
from characters.ledger.models import Change
from characters.sheets.models import Character


@dataclass
class Battle:
    fight: Fight
    foes: list[Figure]
    fallen: list[Figure]
    began_here: bool
    ended_here: bool


@dataclass
class Fighting:
    seat: Seat
    session: GameSession

    @cached_property
    def _lines(self) -> list[Change]:
        """The ledger lines as they stand after corrections, without the lines of the corrections themselves."""
        lines = Change.objects.filter(entry__session=self.session, entry__struck=False).as_replayed()
        kinds = figure_kinds(self.seat.campaign.game_slug, membership_stat=True)
        states = ["status", *(stat for kind in kinds for stat in (kind.membership_stat, kind.loss_stat) if stat)]
        lines = lines.filter(Q(stat="vitality", now_after=0, now_before__gt=0) | Q(stat__in=states))
        lines = lines.exclude(operation__in=["", Change.KEPT]).select_related("figure", "entry__figure")
        return [line for line in lines if self._saw(line) and not line.entry.data.get("undoes")]

    def _saw(self, line: Change) -> bool:
        # The table shows that an opponent is down, even while its numbers are the game master's alone.
        in_plain_sight = line.entry.audience == Audience.SHEET and line.figure.kind.is_foe
        return may_read(self.seat, line.entry) or (in_plain_sight and not line.figure.hidden)

    @property
    def _falls(self) -> list[Change]:
        return [line for line in self._lines if line.stat == "vitality"]

    @property
    def deaths(self) -> list[Figure]:
        last_status = {line.figure: line.after for line in self._lines if line.stat == "status"}
        return [figure for figure, status in last_status.items() if status == Character.Status.DEAD]

    def membership(self, change: int) -> list[Figure]:
        """With 1, those who joined the party in this session and stayed. With -1, those who left and are not lost."""
        moved = self._moved(change, lambda kind: kind.membership_stat)
        return [figure for figure in moved if figure not in self.losses]

    @cached_property
    def losses(self) -> list[Figure]:
        return self._moved(1, lambda kind: kind.loss_stat)

    def _moved(self, change: int, stat_of: Callable[[FigureKind], str]) -> list[Figure]:
        net: Counter[Figure] = Counter()
        for line in self._lines:
            if line.stat == stat_of(kind_of(line.figure)):
                net[line.figure] += line.now_after - line.now_before  # type: ignore[attr-defined]
        return [figure for figure in net if net[figure] == change]

    @cached_property
    def battles(self) -> list[Battle]:
        """A fight can outlast its session, and then belongs to the one that ends it too."""
        turns = Turn.objects.filter(figure__role__in=roles(is_foe=True)).select_related("figure")
        known = Prefetch("turns", turns if self.seat.is_master else turns.filter(figure__hidden=False))
        entries = self.session.entries.values("pk")
        fights = Fight.objects.filter(Q(began__in=entries) | Q(ended__in=entries)).select_related("began", "ended")
        return [self._battle(fight) for fight in fights.order_by("began_id").prefetch_related(known)]

    def _battle(self, fight: Fight) -> Battle:
        during = (
            line.figure
            for line in self._falls
            if fight.began_id < line.entry_id and (fight.ended_id is None or line.entry_id < fight.ended_id)
        )
        fallen = list(dict.fromkeys(during))
        # The game master may have taken the fallen out of the turn order.
        foes = [*(turn.figure for turn in fight.turns.all()), *(each for each in fallen if each.kind.is_foe)]
        began, ended = (bool(each and each.session_id == self.session.pk) for each in (fight.began, fight.ended))
        return Battle(fight, list(dict.fromkeys(foes)), fallen, began, ended)

    @property
    def other_falls(self) -> list[Figure]:
        """Those who fell outside this session's fights."""
        in_battle = {figure for battle in self.battles for figure in battle.fallen}
        return [figure for figure in dict.fromkeys(line.figure for line in self._falls) if figure not in in_battle]
