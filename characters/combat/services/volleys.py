"""A volley: the attacks of one figure or several, with their damage, as one act that has one Undo."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

from django.db.models import Max, Prefetch, prefetch_related_objects

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.models import Figure
from characters.combat.attackers import Attacker, attacker
from characters.combat.services import damage, fights
from characters.ledger.history import load_changes
from rolls.dice_source import Throw
from rolls.models import Mode, Outcome, Roll


@dataclass(frozen=True)
class Orders:
    weapon: str
    mode: str = Mode.PLAIN
    audience: str = Audience.EVERYONE
    faces: Sequence[int] = ()
    damage_faces: Sequence[int] = ()
    deals_damage: bool = True
    critical_damage: bool = True
    ends_turn: bool = False
    left_out: Sequence[str] = ()
    extra_shots: int = 0


def _ready(figure: Figure, orders: Orders) -> tuple[Attacker, str]:
    """The attacker as it is now, and the name of its weapon."""
    ready = attacker(Figure.objects.get(pk=figure.pk))
    if not ready.can_attack():
        raise Refused(f"{figure} is down or gone, and cannot attack.")
    weapon = next((each for each in ready.weapons() if each.code == orders.weapon), None)
    if weapon is None:
        raise Refused(f"{figure} no longer has that attack. Pick another.")
    if orders.extra_shots > weapon.most_extra_shots:
        raise Refused(f"{weapon.name} takes {weapon.most_extra_shots or 'no'} extra shots.")
    return ready, weapon.name


def _targets(leader: Attacker, chosen: Sequence[Figure]) -> list[Figure]:
    """Whoever was attacked longest ago comes first, so that few attackers do not always pick on the same few."""
    wanted = {each.pk for each in chosen}
    targets = [each for each in leader.targets() if each.pk in wanted] if chosen else leader.usual_targets()
    if len(targets) < len(set(chosen)):
        raise Refused("A target is down or gone. Pick another.")
    if not targets:
        raise Refused("There is nobody to attack.")
    attacks = Roll.objects.filter(target__in=targets, entry__struck=False).exclude(kind=damage.Damage.name)
    latest = dict(attacks.values_list("target").annotate(Max("entry_id")))
    return sorted(targets, key=lambda each: latest.get(each.pk, 0))


@master_service
def attack(act: Act, figures: Sequence[Figure], chosen: Sequence[Figure], orders: Orders) -> Entry:
    """The attacks go round the `chosen` targets, or with none round all who are standing."""
    if not figures:
        raise Refused("Tick who attacks.")
    is_single = len(figures) == 1
    if not is_single and (orders.faces or orders.damage_faces):
        raise Refused("Real dice are for one attacker at a time.")
    ready = [_ready(each, orders) for each in figures]
    leader, weapon = ready[0]
    targets = _targets(leader, chosen)
    audience = Audience.MASTERS if any(each.figure.hidden for each, _ in ready) else orders.audience
    text = f"Attacks with {weapon}" if is_single else f"{len(ready)} attack with {weapon}"
    volley = act.post("volley", text, figure=leader.figure if is_single else None, audience=audience)
    # A blind roll has no effect until it is revealed.
    deals_damage = orders.deals_damage and orders.audience != Audience.BLIND
    for (each, _), target in zip(ready, cycle(targets)):
        throw = Throw(audience, orders.faces, volley, left_out=orders.left_out)
        if orders.extra_shots:
            each.rapid_fire(act, orders.weapon, target, orders.mode, throw, 1 + orders.extra_shots)
            rolls = list(Roll.objects.filter(entry__about=volley, entry__figure=each.figure).order_by("pk"))
        else:
            rolls = [each.attack(act, orders.weapon, target, orders.mode, throw).roll]
        if deals_damage:
            _deal_damage(act, rolls, orders)
    if deals_damage and (orders.extra_shots or not is_single):
        # The volley's card has a line for each, where a card for each roll would bury its Undo.
        rolls = Entry.objects.filter(pk__in=act.posted, kind="roll", id__gt=volley.pk)
        rolls.exclude(about__kind="marker").update(quiet=True)
    if orders.ends_turn:
        _end_turns(act, {each.pk for each in figures})
    return volley


def _deal_damage(act: Act, attacks: list[Roll], orders: Orders) -> None:
    """Real dice are shared out among the hits in order."""
    hits = [each for each in attacks if each.succeeded and each.detail.get("damage")]
    if not hits:
        return
    share, spare = divmod(len(orders.damage_faces), len(hits))
    if spare:
        raise Refused(f"{len(hits)} shots hit. Type the damage dice of each, in order.")
    for place, hit in enumerate(hits):
        faces = orders.damage_faces[place * share : (place + 1) * share]
        critical = orders.critical_damage and hit.outcome == Outcome.CRITICAL
        damage.apply_damage(act, damage.roll_damage(act, hit.entry, critical=critical, faces=faces))


def _end_turns(act: Act, waiting: set[int]) -> None:
    """Of the attacker whose turn it is, and of those among them who come straight after."""
    while (fight := fights.current(act.campaign)) and fight.acting_id in waiting:
        waiting.remove(fight.acting_id)
        fights.next_turn(act, fight.acting)


def load_volleys(entries: list[Entry]) -> None:
    """Gives each its `attacks`, each of those its standing `damages`, and each of those its `wounds`."""
    rolls = Entry.objects.filter(kind="roll").select_related("figure", "roll__target").order_by("id")
    wounds = Entry.objects.filter(kind="ledger", struck=False).select_related("figure")
    prefetch_related_objects(
        entries,
        Prefetch("follow_ups", rolls, to_attr="attacks"),
        Prefetch("attacks__follow_ups", rolls.filter(struck=False), to_attr="damages"),
        Prefetch("attacks__damages__follow_ups", wounds, to_attr="wounds"),
    )
    attacks = [each for entry in entries for each in entry.attacks]  # type: ignore[attr-defined]
    load_changes([wound for each in attacks for rolled in each.damages for wound in rolled.wounds])
