"""What the table and the sheets show of the party, the opponents and the fight."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import prefetch_related_objects

from campaign.models import Figure
from campaign.seats.models import Seat
from characters.adventures.models import Attendance
from characters.adventures.services.sessions import next_adventure, promised
from characters.combat.groups import grouped
from characters.combat.models import Fight, Opponent
from characters.combat.services import fights
from characters.combat.services.opponents import attackable
from characters.effects.lookup import with_effects
from characters.effects.names import sharing_names
from characters.figure_kinds import figure_kinds, in_play, kind_of
from characters.gear.models import Condition, Item
from characters.rulebook import rulebook
from characters.sheets.models import Character


def with_conditions(figures: Sequence[Any]) -> Sequence[Any]:
    by_figure = defaultdict(list)
    for condition in sharing_names(Condition.objects.filter(figure__in=[each.pk for each in figures], held=1)):
        by_figure[condition.figure_id].append(condition)
    for figure in figures:
        figure.conditions = by_figure[figure.pk]
    return figures


def with_armour(sheets: Sequence[Any]) -> None:
    worn = defaultdict(list)
    for item in Item.objects.filter(figure__in=[each.pk for each in sheets], held=1, worn=1):
        worn[item.figure_id].append(item)
    for sheet in sheets:
        sheet.armour_on = sheet.armour_among(worn[sheet.pk])


def _foes_among(seat: Seat, rows: Sequence[Any]) -> list[Opponent]:
    foes = [each for each in rows if each.kind.is_foe and (seat.is_master or not each.hidden)]
    if seat.is_master:
        prefetch_related_objects(foes, "attacks")
    return foes


def opponents_for(seat: Seat) -> list[Opponent]:
    return _foes_among(seat, in_play(seat.campaign, is_foe=True))


def targets_for(seat: Seat, rollers: Sequence[Figure] = ()) -> list[Opponent]:
    foes = attackable().filter(campaign=seat.campaign_id)
    for kind in figure_kinds(seat.campaign.game_slug, is_foe=True):
        if beyond_opponent := kind.path[1:]:
            foes = foes.select_related("__".join(beyond_opponent))
    return with_effects(foes, rollers)


@dataclass
class FightView:
    """A fight as one seat may know it. The turn order is read only if it is needed."""

    fight: Fight
    seat: Seat

    def __post_init__(self) -> None:
        self.acting: Figure | None = self.fight.acting
        """None if the viewer can see nobody who is able to act."""
        self.round = self.fight.round
        if self.fight.acting.hidden and not self.seat.is_master:
            self.acting, self.round = fights.as_players_see(self.fight, self._figures)

    @cached_property
    def _figures(self) -> list[Figure]:
        return fights.order_of(self.fight)

    @property
    def order(self) -> list[tuple[Figure, bool]]:
        """Each who takes turns, and whether they are out."""
        return [(each, fights.is_out(each)) for each in self._figures if self.seat.is_master or not each.hidden]

    def without_a_turn(self, opponents: Sequence[Opponent]) -> list[Opponent]:
        taking_turns = {each.pk for each in self._figures}
        return [each for each in opponents if each.vitality and each.pk not in taking_turns]


def fight_for(seat: Seat, fight: Fight | None) -> FightView | None:
    return FightView(fight, seat) if fight else None


def _leading(allies: Sequence[Any], party: Sequence[Any], opponents: Sequence[Opponent]) -> list[Any]:
    """Those that every standing foe would fight, such as a ship among ships. They are shown above the party."""
    standing = [each for each in opponents if each.vitality]
    return [each for each in allies if standing and all(each.kind.joins_fight(each, party, [foe]) for foe in standing)]


def table(seat: Seat) -> dict[str, Any]:
    campaign = seat.campaign
    sheets = list(rulebook(campaign).sheets(campaign).select_related("player"))
    others = in_play(campaign, card=True)
    opponents, allies = _foes_among(seat, others), [each for each in others if not each.kind.is_foe]
    with_conditions([*sheets, *opponents, *allies])
    # Under None are those that belong to no one character.
    owned = defaultdict(list)
    for ally in allies:
        owned[kind_of(ally).owner_id(ally)].append(ally)
    for sheet in sheets:
        sheet.allies = owned[sheet.pk]
    party = [each for each in sheets if each.status == Character.Status.ACTIVE and not each.spare]
    if seat.is_master:
        with_armour(party)
        if hasattr(campaign, "plan") and campaign.running_session:
            # For the whole session, so that no card moves under a finger that marks people present.
            first = set(promised(campaign.running_session).values_list("pk", flat=True))
            party.sort(key=lambda each: each.pk not in first)
    leading = _leading(owned[None], party, opponents)
    waiting = [each for each in owned[None] if each not in leading]
    present = Attendance.objects.filter(session=campaign.running_session_id or 0)
    fight = fight_for(seat, fights.current(campaign))
    playing = {each.player_id for each in party}
    return {
        "shows_prompts": True,
        "party": party,
        "leading_allies": leading,
        "party_allies": waiting,
        "party_side": [*leading, *(row for each in party for row in (each, *each.allies)), *waiting],
        "benched": [each for each in sheets if each not in party and (seat.is_master or not each.spare)],
        "onlookers": [each for each in campaign.seats.current() if each.id not in playing],
        "present": set(present.values_list("character_id", flat=True)),
        "opponents": opponents,
        "groups": grouped(opponents) if seat.is_master else [],
        "any_in_sight": any(each.vitality and not each.hidden for each in opponents),
        "any_hidden": any(each.hidden for each in opponents),
        "any_down": any(not each.vitality for each in opponents),
        "fight": fight,
        "without_a_turn": fight.without_a_turn(opponents) if fight and seat.is_master else [],
        "next_adventure": seat.is_master and not campaign.running_session_id and next_adventure(campaign),
    }
