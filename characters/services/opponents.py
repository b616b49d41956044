import re
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from campaign.acts import Act, master_service
from campaign.errors import Refused
from campaign.models import Audience, Entry, Figure
from characters.ledger.writing import fresh, opened, record, set_to
from characters.models import Attack, Opponent
from characters.rulebook import rulebook
from rolls.models import Request, Roll
from rolls.throwing import Throw

MAX_OPPONENTS = 200


def _numbered(act: Act, name: str, count: int) -> list[str]:
    """Death Bot 1 to 4; a later batch goes on from 5."""
    taken = Opponent.objects.filter(campaign=act.campaign, put_away=False).values_list("name", flat=True)
    numbers = [int(found[1] or 1) for each in taken if (found := re.fullmatch(rf"{re.escape(name)}(?: (\d+))?", each))]
    if count == 1 and not numbers:
        return [name]
    return [f"{name[:55]} {max(numbers, default=0) + n}" for n in range(1, count + 1)]


def _set_attacks(opponent: Opponent, attacks: Sequence[dict[str, str]]) -> None:
    opponent.attacks.all().delete()
    Attack.objects.bulk_create(Attack(opponent=opponent, **attack) for attack in attacks)


@master_service
def add(act: Act, values: dict[str, Any], attacks: Sequence[dict[str, str]], notes: str = "", count: int = 1) -> Entry:
    if Opponent.objects.filter(campaign=act.campaign, put_away=False).count() + count > MAX_OPPONENTS:
        raise Refused(f"Up to {MAX_OPPONENTS} opponents can be out at once. Put some away first.")
    entries = []
    for name in _numbered(act, values["name"], count):
        opponent = Opponent(campaign=act.campaign, hidden=True, notes=notes)
        edit = opened(opponent, **values | {"name": name, "vitality": values["max_vitality"]})
        entries.append(record(act, "Created", edit, kind="opening", quiet=True))
        _set_attacks(opponent, attacks)
    return entries[0]


@master_service
def edit(act: Act, opponent: Opponent, values: dict[str, Any], attacks: Sequence[dict[str, str]], notes: str) -> Entry:
    opponent = fresh(act, opponent)
    opponent.notes = notes
    opponent.save(update_fields=["notes"])
    _set_attacks(opponent, attacks)
    first = act.signal(figure=opponent)
    if any(getattr(opponent, name) != value for name, value in values.items()):
        # It keeps the wounds that it has, and neither falls nor gets up.
        wounds = opponent.max_vitality - opponent.vitality
        vitality = opponent.vitality and max(1, values.get("max_vitality", opponent.max_vitality) - wounds)
        record(act, "Edited", set_to(opponent, **values, vitality=vitality))
    return first


@master_service
def reveal(act: Act, opponents: Sequence[Figure]) -> Entry | None:
    hidden = list(Opponent.objects.filter(pk__in=[each.pk for each in opponents], hidden=True))
    entries = []
    for opponent in hidden:
        opponent.hidden = False
        opponent.save(update_fields=["hidden"])
        entries.append(act.post("sighting", "Appears.", figure=opponent))
    return entries[0] if entries else None


def hide_again(act: Act, sighting: Entry) -> Entry:
    """Possible only while nothing else that players can read names the opponent."""
    opponent = sighting.figure
    assert opponent
    named = opponent.entries.exclude(audience__in=[Audience.MASTERS, Audience.SHEET]).exclude(kind="signal")
    targeted = Roll.objects.filter(target=opponent).exists() or Request.objects.filter(target=opponent).exists()
    if targeted or named.exclude(pk=sighting.pk).exists():
        raise Refused(f"{opponent} has been part of play since, and cannot be hidden again. Put it away instead.")
    opponent.hidden = True
    opponent.save(update_fields=["hidden"])
    Entry.objects.filter(pk=sighting.pk).update(audience=Audience.MASTERS, struck=True)
    first = act.notice("Hidden again.", figure=opponent, about=sighting, quiet=True)
    act.signal(about=sighting, audience=Audience.EVERYONE, data={"withdraws": True})
    return first


def attackable() -> QuerySet[Opponent]:
    """Not a hidden opponent: the attack's card would name it."""
    return Opponent.objects.filter(hidden=False, put_away=False, vitality__gt=0)


def require_standing(target: Figure) -> Opponent:
    """The opponent as it is now, if a character can still attack it."""
    opponent = attackable().filter(pk=target.pk).first()
    if opponent is None:
        raise Refused("That opponent is down or gone. Pick another target.")
    return opponent


@master_service
def share_numbers(act: Act, opponent: Opponent, shared: bool) -> Entry:
    Opponent.objects.filter(pk=opponent.pk).update(numbers_shared=shared)
    return act.signal(figure=fresh(act, opponent))


@master_service
def put_away(act: Act, opponents: Sequence[Opponent], away: bool = True) -> Entry | None:
    Opponent.objects.filter(pk__in=[each.pk for each in opponents]).update(put_away=away)
    entries = [act.signal(figure=fresh(act, opponent)) for opponent in opponents]
    return entries[0] if entries else None


@master_service
def attack(act: Act, attack: Attack, target: Any, mode: str, throw: Throw) -> Entry:
    """A hidden opponent's attack stays with the game masters, whatever audience was asked for."""
    attack.opponent = fresh(act, attack.opponent)
    return rulebook(act.campaign).opponent_attack(act, attack, fresh(act, target), mode, throw)
