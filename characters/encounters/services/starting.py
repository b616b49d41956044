"""Starting an encounter: its opponents come out, and a `lineup` entry that follows from that puts them in a fight."""

from collections.abc import Sequence
from typing import TypedDict

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.feed.undo import InTheWay
from campaign.models import Figure
from characters.combat.models import Fight
from characters.combat.services import entrances, fights
from characters.encounters.models import Encounter, Place, Start
from characters.encounters.services.preparing import still_prepared
from characters.initiative import ordering
from characters.initiative.models import Method
from characters.library.bringing import Group, bring_out


class LineupFacts(TypedDict):
    joins: bool
    """They joined a fight that was running."""


@master_service
def start(act: Act, encounter: Encounter, *, after: str = "") -> Entry:
    """`after` is the key of its last start, if the page showed one, so that a stale tap brings out nobody twice."""
    encounter = still_prepared(encounter)
    last = encounter.starts.filter(entry__struck=False).order_by("-pk").values_list("entry__key", flat=True).first()
    if last and last != after:
        raise Refused(f"{encounter} has been started already.")
    groups = [Group(each.opponent, each.count, each.hidden) for each in encounter.members.select_related("opponent")]
    if not groups:
        raise Refused(f"{encounter} has no opponents yet.")
    entry = bring_out(act, groups, title=f"Started {encounter}")
    Start.objects.create(entry=entry, encounter=encounter)
    foes = list(Figure.objects.filter(pk__in=entrances.brought_by(entry)))
    if fight := fights.current(act.campaign):
        _join(act, entry, fight, foes)
    else:
        _begin(act, entry, foes)
    return entry


def _post_lineup(act: Act, entry: Entry, text: str, *, joins: bool) -> None:
    act.post("lineup", text, about=entry, quiet=True, data=LineupFacts(joins=joins))


def _begin(act: Act, entry: Entry, foes: Sequence[Figure]) -> None:
    party = fights.taking_turns(fights.party_side(act.campaign, foes))
    if not party:
        raise Refused("Nobody is there to fight them. Add a character, or mark one as present.")
    method = ordering.method_of(act.campaign)
    order = ordering.arrange(act.campaign, [*party, *foes], method)
    _post_lineup(act, entry, order.working or f"Order {method.label}.", joins=False)
    began = act.post("fight_begun", order.announcement, about=entry, audience=Audience.EVERYONE)
    fights.begin(began, order.figures)


def _join(act: Act, entry: Entry, fight: Fight, foes: Sequence[Figure]) -> None:
    order = fights.order_of(fight)
    place = len(order)
    if ordering.method_of(act.campaign) == Method.OPPONENTS_FIRST:
        place = max((index + 1 for index, each in enumerate(order) if each.kind.is_foe), default=place)
    fights.write_order(fight, [*order[:place], *foes, *order[place:]])
    _post_lineup(act, entry, "They join the fight.", joins=True)


def _require_nothing_since(act: Act, lineup: Entry) -> None:
    since = act.campaign.entries.filter(id__gt=lineup.pk, struck=False).order_by("id")
    if later := since.filter(kind__in=["lineup", "fight_over"]).last():
        raise InTheWay(act.seat, later, "Take that back first.")
    if turn := since.filter(kind="turn").first():
        fight = Fight.objects.filter(campaign=act.campaign, began_id__lt=turn.pk).latest("began_id")
        raise InTheWay(act.seat, fight.began, "Turns have been taken since. Back takes them back.")


def leave_fight(act: Act, lineup: Entry, correction: Entry) -> None:
    _require_nothing_since(act, lineup)
    fight = fights.running(act)
    assert lineup.about
    order = fights.order_of(fight)
    leaving = {each.pk for each in (entrances.brought_by(lineup.about) if lineup.data["joins"] else order)}
    Place.objects.bulk_create(
        Place(lineup=lineup, figure=each, position=index) for index, each in enumerate(order) if each.pk in leaving
    )
    if not lineup.data["joins"]:
        fight.delete()
    elif fight.acting_id in leaving:
        raise InTheWay(act.seat, fight.began, f"It is {fight.acting}'s turn. Change the order first.")
    else:
        fights.write_order(fight, [each for each in order if each.pk not in leaving])


def return_to_fight(act: Act, lineup: Entry, correction: Entry) -> None:
    _require_nothing_since(act, lineup)
    fights.require_no_ending_since(act, lineup)
    fight, places = fights.current(act.campaign), Place.objects.filter(lineup=lineup).select_related("figure")
    if fight and (fight.began_id > lineup.pk or not lineup.data["joins"]):
        raise InTheWay(act.seat, fight.began, "Another fight is running. Start the encounter again instead.")
    if not lineup.data["joins"]:
        began = Entry.objects.get(about=lineup.about_id, kind="fight_begun")
        fights.begin(began, [each.figure for each in places])
    elif fight:
        order = fights.order_of(fight)
        for place in places:
            order.insert(place.position, place.figure)
        fights.write_order(fight, order)
    else:
        raise Refused("The fight that they joined is not running. Start the encounter again instead.")
    places.delete()
