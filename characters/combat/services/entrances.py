"""Bringing out several opponents as one entry, which one Undo takes back.

Opponents that were taken back keep their rows and ledgers, hidden and put away, so that Redo finds them as they were.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict

from django.db.models import Q, QuerySet

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.feed.undo import InTheWay
from campaign.text import listed, split_number
from characters.combat.models import Attack, Fight, Opponent
from characters.combat.services import opponents
from characters.combat.traits import Traits, new_traits
from characters.ledger import writing
from characters.ledger.models import Change
from rolls import dice, dice_source

NEEDING_NOBODY = ["signal", "opening", "reversal", "notice", "fall", "renumbering"]


@dataclass(frozen=True)
class Batch:
    like: Opponent
    """Unsaved. It gives the kind, the portrait, and all stats but Vitality."""
    vitality: str
    """A number, or dice that are rolled for each."""
    attacks: Sequence[Mapping[str, Any]]
    count: int
    hidden: bool
    traits: Traits = field(default_factory=dict)


class BatchFacts(TypedDict):
    names: str
    hidden: bool
    dice: str
    vitality: list[int]


class BroughtOutFacts(TypedDict):
    batches: list[BatchFacts]


def within_bounds(vitality: int) -> int:
    stat = Opponent.stats["max_vitality"]
    return max(stat.low, min(stat.high, vitality))


def roll_vitality(whose: object, notation: str) -> int:
    try:
        return within_bounds(dice.roll(notation, dice_source.random_face).total)
    except dice.DiceError as error:
        raise Refused(f"The Vitality of {whose} cannot be rolled. {error}") from None


def _span(names: Sequence[str]) -> str:
    """Such as "Rat 1 to 4"."""
    if len(names) == 1:
        return names[0]
    return f"{names[0]} {'and' if len(names) == 2 else 'to'} {split_number(names[-1])[1]}"


@master_service
def bring_out(act: Act, batches: Sequence[Batch], title: str = "", **fields: Any) -> Entry:
    if not batches or min(batch.count for batch in batches) < 1:
        raise Refused("There is nobody to bring out.")
    taken = opponents.make_room(act, sum(batch.count for batch in batches))
    out = list(Opponent.objects.filter(campaign=act.campaign, put_away=False).order_by("pk"))
    in_sight = [each.name for each in out if not each.hidden]
    edits, traits, attacks, facts = [], [], [], []
    displaced: dict[Opponent, str] = {}
    # Those in sight are numbered first and by themselves, so that no gap in their numbers betrays the others.
    for batch in sorted(batches, key=lambda each: each.hidden):
        like, rolled = batch.like, [roll_vitality(batch.like, batch.vitality) for _ in range(batch.count)]
        names = opponents.numbered(taken if batch.hidden else in_sight, like.name, batch.count)
        taken += names
        if not batch.hidden:
            in_sight += names
            for namesake in (each for each in out if displaced.get(each, each.name) in names):
                displaced[namesake] = opponents.numbered(taken, like.name, 1)[0]
                taken.append(displaced[namesake])
        facts.append(BatchFacts(names=_span(names), hidden=batch.hidden, dice=batch.vitality, vitality=rolled))
        for name, vitality in zip(names, rolled, strict=True):
            opponent = type(like)(campaign=act.campaign, hidden=True, picture=like.picture)
            values = {stat: getattr(like, stat) for stat in like.stats}
            edits.append(
                writing.opened(opponent, **values | {"name": name, "max_vitality": vitality, "vitality": vitality})
            )
            traits += new_traits(opponent, batch.traits)
            attacks += [Attack(opponent=opponent, **attack) for attack in batch.attacks]
    Attack.objects.bulk_create(attacks)
    text = title or f"Brought out {listed(each['names'] for each in facts)}"
    fields |= {"audience": Audience.MASTERS, "data": BroughtOutFacts(batches=facts)}
    entry = act.post("brought_out", text, **fields)
    lines = writing.by_figure(writing.apply(act, edits + traits))
    openings = [act.draft("opening", "Created", figure=edit.row, about=entry, quiet=True) for edit in edits]
    writing.post_each(act, [(each, lines[each.figure_id or 0]) for each in openings])
    for namesake, name in displaced.items():
        edit = writing.set_to(namesake, name=name)
        writing.record_edits(act, "Renumbered", edit, kind="renumbering", about=entry, quiet=True)
    _show(act, entry, [each.figure_id for each in openings])
    return entry


def brought_by(entry: Entry) -> QuerySet[Opponent]:
    return Opponent.objects.filter(pk__in=entry.follow_ups.filter(kind="opening").values("figure")).order_by("pk")


def _show(act: Act, entry: Entry, ids: Sequence[int | None]) -> None:
    """Those in sight come first among `ids`."""
    in_sight = [batch for batch in entry.data["batches"] if not batch["hidden"]]
    if count := sum(len(batch["vitality"]) for batch in in_sight):
        Opponent.objects.filter(pk__in=ids[:count]).update(hidden=False)
        names = listed(batch["names"] for batch in in_sight)
        text = f"{names} {'appears' if count == 1 else 'appear'}."
        act.post("entrance", text, about=entry, audience=Audience.EVERYONE)


def _require_unused(act: Act, brought: list[Opponent]) -> None:
    standing = act.campaign.entries.filter(struck=False).exclude(about__struck=True)
    asked_about = Q(request__target__in=brought, request__cancelled=False)
    later = standing.filter(Q(figure__in=brought) | Q(roll__target__in=brought) | asked_about)
    changed = standing.filter(changes__figure__in=brought)
    for entries in (later, changed):
        if entry := entries.exclude(kind__in=NEEDING_NOBODY).order_by("id").last():
            raise InTheWay(act.seat, entry, "It needs one of these opponents. Take it back first, or put them away.")
    if fight := Fight.objects.filter(turns__figure__in=brought).select_related("began").first():
        raise InTheWay(act.seat, fight.began, "One of these opponents is in its turn order. Put them away instead.")


def take_back(act: Act, entry: Entry, correction: Entry) -> None:
    brought = list(brought_by(entry))
    _require_unused(act, brought)
    Opponent.objects.filter(pk__in=[each.pk for each in brought]).update(hidden=True, put_away=True)


def bring_back(act: Act, entry: Entry, correction: Entry) -> None:
    brought = list(brought_by(entry))
    opponents.make_room(act, len(brought))
    renumbered = dict(
        Change.objects.filter(entry__about=entry, entry__kind="renumbering").values_list("figure", "after_text")
    )
    names = [*(each.name for each in brought), *renumbered.values()]
    namesakes = Opponent.objects.filter(campaign=act.campaign, put_away=False, name__in=names)
    namesakes = namesakes.exclude(pk__in=renumbered, hidden=True)
    if opening := act.campaign.entries.filter(kind="opening", figure__in=namesakes).first():
        raise InTheWay(act.seat, opening, f"Another {opening.figure} is on the table now.")
    ids = [each.pk for each in brought]
    Opponent.objects.filter(pk__in=ids).update(put_away=False)
    _show(act, entry, ids)


def withdraw_card(act: Act, entrance: Entry, correction: Entry) -> None:
    """The names leave the players' feeds as well."""
    entrance.audience = Audience.MASTERS
    entrance.save(update_fields=["audience"])
    act.refresh_pages(about=entrance, audience=Audience.EVERYONE, data={"withdraws": True})


def stays_withdrawn(entrance: Entry) -> str:
    return "Players get a new card when the opponents come back."


def require_present(act: Act, entries: list[Entry], **signal: Any) -> None:
    """Nothing can come back that needs an opponent who was taken back."""
    if restored := [each.pk for each in entries if not each.struck]:
        needed = Entry.objects.filter(pk__in=restored)
        figures = Q(figure__in=needed.values("figure")) | Q(figure__in=needed.values("roll__target"))
        if opponents.undone_openings().filter(figures | Q(figure__in=needed.values("changes__figure"))).exists():
            raise Refused("Its opponent was taken back since. Redo that first.")
