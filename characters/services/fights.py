"""Turn order and rounds. Neither game gives an initiative rule, so the game master sets the order."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from campaign.acts import Act, master_service, service
from campaign.errors import NotAllowed, Refused
from campaign.models import Audience, Campaign, Entry, Figure
from campaign.prepared import one, prepared
from characters.ledger.undoing import reverse_follow_ups
from characters.ledger.writing import add_to, record, set_to
from characters.models import Character, Condition, Fight, Turn
from characters.rulebook import Period, rulebook
from characters.services import opponents


@prepared
def _unended(*, campaign: int) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign, ended=None).select_related("acting")


def current(campaign: Campaign) -> Fight | None:
    return one(_unended(campaign=campaign.pk))


def _running(act: Act) -> Fight:
    fight = current(act.campaign)
    if fight is None:
        raise Refused("There is no fight at the moment.")
    return fight


def order_of(fight: Fight) -> list[Figure]:
    return [turn.figure for turn in fight.turns.select_related("figure__character", "figure__opponent")]


def is_out(figure: Figure) -> bool:
    """Skipped in the order. A character at 0 Vitality is not: what happens then is the game master's call."""
    if hasattr(figure, "opponent"):
        return not figure.opponent.vitality or figure.opponent.put_away
    return figure.character.status != Character.Status.ACTIVE


@master_service
def set_order(act: Act, figures: Sequence[Figure], *, reveal: bool = False) -> Entry:
    """Start a fight, or change who is in the running one and in what order."""
    figures = list(dict.fromkeys(Figure.objects.get(pk=each.pk) for each in figures))
    if len(figures) < 2:
        raise Refused("A fight needs at least two who take turns.")
    if fight := current(act.campaign):
        entry = act.signal()
        if fight.acting not in figures:
            former = order_of(fight)
            waiting = former[former.index(fight.acting) :]
            fight.acting = next((each for each in waiting if each in figures), figures[0])
            fight.save(update_fields=["acting"])
        fight.turns.all().delete()
    else:
        entry = act.notice("A fight begins.")
        fight = Fight.objects.create(campaign=act.campaign, began=entry, acting=figures[0])
    Turn.objects.bulk_create(Turn(fight=fight, figure=each, position=n) for n, each in enumerate(figures))
    if reveal:
        opponents.reveal(act, figures)
    return entry


def _step(fight: Fight, by: int) -> tuple[Figure, bool]:
    """The next who can act in that direction, and whether that passes the end of a round."""
    order = order_of(fight)
    position = order.index(fight.acting)
    for distance in range(1, len(order) + 1):
        laps, index = divmod(position + by * distance, len(order))
        if not is_out(order[index]):
            return order[index], bool(laps)
    raise Refused("Nobody is left standing. End the fight.")


@service
def next_turn(act: Act, after: Figure) -> Entry:
    """Naming whose turn ends keeps a player and the game master, tapping together, from skipping one."""
    fight = _running(act)
    if not act.seat.runs(after):
        raise NotAllowed("You can end only your own turn.")
    if fight.acting_id != after.pk:
        raise Refused("That turn has ended already.")
    fight.acting, new_round = _step(fight, 1)
    fight.round += new_round
    fight.save(update_fields=["acting", "round"])
    first, entry = act.signal(), act.post("turn", figure=after, quiet=True)
    for condition in Condition.objects.filter(figure=after, held=1, rounds__gt=0):
        ends = condition.rounds == 1
        edit = set_to(condition, rounds=0, held=0) if ends else add_to(condition, rounds=-1)
        text = f"{condition} ends" if ends else f"{condition} has {condition.rounds - 1} left"
        record(act, text, edit, kind="reset", about=entry, quiet=not ends, data={"summary_only": True})
    if new_round:
        act.post("round", f"Round {fight.round}.")
    return first


@master_service
def previous_turn(act: Act) -> Entry:
    fight = _running(act)
    fight.acting, earlier_round = _step(fight, -1)
    if earlier_round and fight.round == 1:
        raise Refused("This is the first turn of the fight.")
    fight.round -= earlier_round
    fight.save(update_fields=["acting", "round"])
    first = act.signal()
    since_it_began = act.campaign.entries.filter(id__gt=fight.began_id, struck=False).order_by("-id")
    if earlier_round:
        _take_back(act, since_it_began.filter(kind="round")[0])
    # Going back passes over those who have fallen since their turn.
    able = {each.pk for each in order_of(fight) if not is_out(each)}
    for turn in since_it_began.filter(kind="turn"):
        if turn.figure_id == fight.acting_id or turn.figure_id not in able:
            _take_back(act, turn)
        if turn.figure_id in able:
            break
    return first


def _take_back(act: Act, passed: Entry) -> None:
    Entry.objects.filter(pk=passed.pk).update(struck=True)
    act.signal(about=passed)
    reverse_follow_ups(act, passed, "reset")


@master_service
def end(act: Act, **fields: Any) -> Entry:
    fight = _running(act)
    rounds = f"{fight.round} round{'s' * (fight.round > 1)}"
    fight.ended = act.post("fight_over", f"The fight is over after {rounds}.", audience=Audience.EVERYONE, **fields)
    fight.save(update_fields=["ended"])
    rulebook(act.campaign).period_ended(act, Period.FIGHT, fight.ended)
    return fight.ended


def can_resume(ended: Entry) -> bool:
    return not Fight.objects.filter(campaign=ended.campaign_id, began_id__gt=ended.pk).exists()


def resume(act: Act, entry: Entry) -> Entry:
    if not can_resume(entry):
        raise Refused("Another fight has begun since.")
    Fight.objects.filter(ended=entry).update(ended=None)
    Entry.objects.filter(pk=entry.pk).update(struck=True)
    first = act.notice("The fight goes on.", about=entry)
    reverse_follow_ups(act, entry, "reset")
    return first
