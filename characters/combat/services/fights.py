"""Turn order and rounds. Neither game gives an initiative rule, so the game master chooses how to order."""

from collections.abc import Iterable, Sequence
from typing import Any, TypedDict, cast

from django.db.models import Q
from django.template.defaultfilters import pluralize

from campaign.acts import Act, master_service, service
from campaign.exceptions import NotAllowed, Refused
from campaign.feed import undo
from campaign.feed.models import Audience, Entry
from campaign.figure_kinds import FIGURE_KINDS, roles
from campaign.models import Campaign, Figure
from campaign.queries import get_or_none
from characters.adventures.services import periods
from characters.adventures.services.sessions import at_the_table
from characters.combat.models import Fight, Turn
from characters.combat.services import opponents
from characters.combat.services.damage import combatant
from characters.figure_kinds import FigureKind, in_play, kind_of, own_row, relations
from characters.gear.models import Condition
from characters.gear.operations import EndTurn
from characters.initiative import ordering
from characters.initiative.models import Method
from characters.ledger import writing
from characters.rulebook import Period


class RoundFacts(TypedDict, total=False):
    round: int


def current(campaign: Campaign) -> Fight | None:
    return get_or_none(Fight.objects.filter(campaign=campaign, ended=None).select_related("acting"))


def running(act: Act) -> Fight:
    fight = current(act.campaign)
    if fight is None:
        raise Refused("There is no fight at the moment.")
    return fight


def order_of(fight: Fight) -> list[Figure]:
    kinds = [cast(FigureKind, FIGURE_KINDS[role]) for role in roles(takes_turns=True)]
    return [turn.figure for turn in fight.turns.select_related(*relations(kinds, through="figure"))]


def is_out(figure: Figure) -> bool:
    return kind_of(figure).is_out(own_row(figure))


def party_side(campaign: Campaign, foes: Sequence[Figure]) -> list[Any]:
    """Who fights these foes by default: each character present, then those it owns, and last the shared ones."""
    present = at_the_table(campaign)
    rows = in_play(campaign, fights=True, is_foe=False)
    joining = [row for row in rows if kind_of(row).joins_fight(row, present, foes)]
    places: dict[int | None, int] = {each.pk: place for place, each in enumerate(present)}
    return sorted([*present, *joining], key=lambda row: places.get(kind_of(row).owner_id(row) or row.pk, len(places)))


def taking_turns(figures: Iterable[Any]) -> list[Any]:
    return [each for each in figures if kind_of(each).takes_turns]


def write_order(fight: Fight, figures: Sequence[Figure]) -> None:
    fight.turns.all().delete()
    Turn.objects.bulk_create(Turn(fight=fight, figure=each, position=n) for n, each in enumerate(figures))


def begin(began: Entry, figures: Sequence[Figure]) -> None:
    write_order(Fight.objects.create(campaign_id=began.campaign_id, began=began, acting=figures[0]), figures)


def _reorder(act: Act, fight: Fight, figures: list[Figure]) -> None:
    """Whoever is acting goes on. Until a turn has ended, that is whoever is now first."""
    if not act.campaign.entries.filter(kind="turn", id__gt=fight.began_id, struck=False).exists():
        fight.acting = figures[0]
    elif fight.acting not in figures:
        former = order_of(fight)
        waiting = former[former.index(fight.acting) :]
        fight.acting = next((each for each in waiting if each in figures), figures[0])
    fight.save(update_fields=["acting"])
    write_order(fight, figures)


@master_service
def set_order(act: Act, figures: Sequence[Figure], *, reveal: bool = False, method: str = "") -> Entry:
    """Start a fight, or change who is in the running one and in what order. With no `method`, that is as given."""
    figures = list(dict.fromkeys(Figure.objects.get(pk=each.pk) for each in figures))
    if idle := [each for each in figures if not kind_of(each).takes_turns]:
        raise Refused(f"{idle[0]} takes no turns in a fight.")
    if len(figures) < 2:
        raise Refused("A fight needs at least two who take turns.")
    fight, order = current(act.campaign), ordering.arrange(act.campaign, figures, method or Method.HAND)
    # Moving someone by hand in a running fight is no choice for the fights to come.
    if method and not (fight and method == Method.HAND):
        ordering.remember(act, method)
    if fight:
        entry = act.refresh_pages()
        _reorder(act, fight, order.figures)
    else:
        entry = act.notice(order.announcement)
        begin(entry, order.figures)
    if order.working:
        act.notice(order.working, audience=Audience.MASTERS)
    if reveal:
        opponents.reveal(act, figures)
    return entry


def _next(order: list[Figure], acting: Figure, *, in_sight: bool = False) -> tuple[Figure, int] | None:
    """The next who can act, and by how much the round goes up on the way."""
    position = order.index(acting)
    for distance in range(1, len(order) + 1):
        laps, index = divmod(position + distance, len(order))
        if not is_out(order[index]) and not (in_sight and order[index].hidden):
            return order[index], laps
    return None


def as_players_see(fight: Fight, order: list[Figure]) -> tuple[Figure | None, int]:
    """Who acts, and in which round. While a hidden opponent does, players see the turn that comes after."""
    if not fight.acting.hidden:
        return fight.acting, fight.round
    following, laps = _next(order, fight.acting, in_sight=True) or (None, 0)
    return following, fight.round + laps


@service
def next_turn(act: Act, after: Figure) -> Entry:
    """Naming whose turn ends keeps a player and the game master, tapping together, from skipping one."""
    fight = running(act)
    order = order_of(fight)
    if not act.seat.runs(after):
        raise NotAllowed("You can end only your own turn.")
    if after.pk not in (fight.acting_id, getattr(as_players_see(fight, order)[0], "pk", None)):
        raise Refused("That turn has ended already.")
    passed_over = []
    while fight.acting_id != after.pk:
        passed_over.append(fight.acting)
        _end_turn(act, fight, order)
    entry = _end_turn(act, fight, order)
    for figure in passed_over:
        act.notice(f"Its turn passed when {after} ended theirs. Back returns to it.", figure=figure)
    return entry


def _end_turn(act: Act, fight: Fight, order: list[Figure]) -> Entry:
    figure = fight.acting
    if (following := _next(order, figure)) is None:
        raise Refused("Nobody is left standing. End the fight.")
    entry = act.post("turn", figure=figure, quiet=True, data=RoundFacts(round=fight.round))
    fight.acting, fight.round = following[0], fight.round + following[1]
    fight.save(update_fields=["acting", "round"])
    _count_conditions_down(act, figure, entry)
    # A figure that takes no turns has its conditions counted down at the end of each round.
    for each in in_play(act.campaign, fights=True, takes_turns=False) if following[1] else ():
        _count_conditions_down(act, each, entry)
    _, shown_round = as_players_see(fight, order)
    announced = act.campaign.entries.filter(kind="round", id__gt=fight.began_id, struck=False)
    if shown_round > announced.count() + 1:
        act.post("round", f"Round {shown_round}.")
    return entry


def rounds_told(fight: Fight) -> int:
    """The round that players saw last."""
    if fight.ended:
        return fight.ended.data.get("round", fight.round)
    return as_players_see(fight, order_of(fight))[1]


def _count_conditions_down(act: Act, figure: Figure, turn: Entry) -> None:
    lines = writing.apply(act, [writing.ask(combatant(act, figure), EndTurn())])
    counted = list(Condition.objects.filter(pk__in=[line.holding_id for line in lines if line.stat == "rounds"]))
    if not counted:
        writing.attach(act, turn, lines)
        return
    text = ". ".join(f"{each} has {each.rounds} left" if each.held else f"{each} ends" for each in counted)
    quiet = all(each.held for each in counted)
    writing.post(act, text, lines, kind="reset", figure=figure, about=turn, quiet=quiet, data={"summary_only": True})


@master_service
def previous_turn(act: Act) -> Entry:
    """Undo the last turn that was ended by someone who is still in the order."""
    fight = running(act)
    standing = act.campaign.entries.filter(id__gt=fight.began_id, struck=False).order_by("id")
    turn = standing.filter(kind="turn", figure__in=fight.turns.values("figure")).select_related("figure").last()
    if turn is None or turn.figure is None:
        raise Refused("This is the first turn of the fight.")
    since = list(standing.filter(kind__in=["turn", "round"], id__gte=turn.pk))
    fight.acting = turn.figure
    fight.round = turn.data.get("round", fight.round - sum(each.kind == "round" for each in since))
    fight.save(update_fields=["acting", "round"])
    correction = act.post("reversal", "Went back a turn", figure=turn.figure, quiet=True)
    undo.strike(act, since, correction)
    return correction


@master_service
def end(act: Act, **fields: Any) -> Entry:
    fight = running(act)
    _, rounds = as_players_see(fight, order_of(fight))
    text, facts = f"The fight is over after {rounds} round{pluralize(rounds)}.", RoundFacts(round=rounds)
    fight.ended = act.post("fight_over", text, audience=Audience.EVERYONE, data=facts, **fields)
    fight.save(update_fields=["ended"])
    periods.end(act, Period.FIGHT, fight.ended)
    return fight.ended


def _ended_by(act: Act, entry: Entry) -> Fight:
    fights = Fight.objects.filter(campaign=act.campaign).select_related("began").order_by("began_id")
    if later := fights.filter(began_id__gt=entry.pk).first():
        raise undo.InTheWay(act.seat, later.began, "Another fight has begun since.")
    return fights.reverse()[0]


def require_no_ending_since(act: Act, entry: Entry) -> None:
    """The end of an adventure would have ended a fight that was running then."""
    endings = Q(adventure_changes__aspect="state", adventure_changes__after__in=["complete", "abandoned"])
    if later := act.campaign.entries.filter(endings, id__gt=entry.pk, struck=False).order_by("id").last():
        raise undo.InTheWay(act.seat, later, "The fight could not have gone on past it.")


def resume(act: Act, entry: Entry, correction: Entry) -> None:
    require_no_ending_since(act, entry)
    Fight.objects.filter(pk=_ended_by(act, entry).pk).update(ended=None)


def end_again(act: Act, entry: Entry, correction: Entry) -> None:
    fight = _ended_by(act, entry)
    if fight.ended:
        raise undo.InTheWay(act.seat, fight.ended, "The fight has been ended again since.")
    if joined := act.campaign.entries.filter(id__gt=entry.pk, kind="lineup", struck=False).first():
        raise undo.InTheWay(act.seat, joined, "They have joined it since. End the fight again instead.")
    if act.campaign.entries.filter(id__gt=entry.pk, kind="turn", struck=False).exists():
        raise undo.InTheWay(act.seat, fight.began, "Turns have been taken in it since. End the fight again instead.")
    Fight.objects.filter(pk=fight.pk).update(ended=entry)
