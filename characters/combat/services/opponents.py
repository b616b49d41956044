import re
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.feed.undo import InTheWay
from campaign.models import Figure
from campaign.seats.models import Seat
from campaign.text import split_number
from characters.combat.models import Attack, Fight, Opponent
from characters.combat.traits import Traits, new_traits
from characters.figure_kinds import kind_of, own_row, sheet_of
from characters.ledger.writing import fresh, opened, real_changes, record_edits, set_to, set_with_maximum
from rolls.dice_source import Throw

MAX_OPPONENTS = 200


class AttackFacts(TypedDict):
    name: str
    damage: str
    against: str


class EditFacts(TypedDict, total=False):
    """If the edit changed the attacks, they are here as they were and as they became."""

    former_attacks: list[AttackFacts]
    attacks: list[AttackFacts]


def make_room(act: Act, count: int) -> list[str]:
    """Refuses if so many more would be too many. Returns the names of those who are out."""
    taken = list(Opponent.objects.filter(campaign=act.campaign, put_away=False).values_list("name", flat=True))
    if len(taken) + count > MAX_OPPONENTS:
        raise Refused(f"Up to {MAX_OPPONENTS} opponents can be out at once. Put some away first.")
    return taken


def undone_openings() -> QuerySet[Entry]:
    """One for each opponent whose bringing out was undone. Only Redo brings such an opponent back."""
    return Entry.objects.filter(kind="opening", about__kind="brought_out", about__struck=True)


def not_taken_back() -> QuerySet[Opponent]:
    return Opponent.objects.exclude(Exists(undone_openings().filter(figure=OuterRef("pk"))))


def known_to(seat: Seat) -> QuerySet[Opponent]:
    opponents = not_taken_back().filter(campaign=seat.campaign_id)
    return opponents if seat.is_master else opponents.filter(hidden=False)


def numbered(taken: Sequence[str], name: str, count: int) -> list[str]:
    """Death Bot 1 to 4; a later batch goes on from 5."""
    pattern = re.compile(rf"{re.escape(name)}|{re.escape(name[:55])} (\d{{1,4}})")
    numbers = [int(found[1] or 1) for each in taken if (found := pattern.fullmatch(each))]
    if count == 1 and not numbers:
        return [name]
    return [f"{name[:55]} {max(numbers, default=0) + n}" for n in range(1, count + 1)]


def _set_attacks(opponent: Opponent, attacks: Sequence[Mapping[str, Any]]) -> None:
    opponent.attacks.all().delete()
    Attack.objects.bulk_create(Attack(opponent=opponent, **attack) for attack in attacks)


@master_service
def add(
    act: Act,
    values: dict[str, Any],
    attacks: Sequence[dict[str, str]],
    notes: str = "",
    count: int = 1,
    picture: str = "",
    traits: Traits | None = None,
) -> Entry:
    entries = []
    for name in numbered(make_room(act, count), values["name"], count):
        opponent = Opponent(campaign=act.campaign, hidden=True, notes=notes, picture=picture)
        edit = opened(opponent, **values | {"name": name, "vitality": values["max_vitality"]})
        held = new_traits(opponent, traits or {})
        entries.append(record_edits(act, "Created", edit, *held, kind="opening", quiet=True))
        _set_attacks(opponent, attacks)
    return entries[0]


@master_service
def edit(
    act: Act, opponent: Opponent, values: dict[str, Any], attacks: Sequence[dict[str, str]] | None = None
) -> Entry | None:
    """With None, the attacks stay as they are."""
    opponent = fresh(act, opponent)
    values, facts = real_changes(opponent, values), {}
    former = list(opponent.attacks.values("name", "damage", "against"))
    if attacks is not None and (attacks := [{"damage": "", "against": ""} | each for each in attacks]) != former:
        facts = {"former_attacks": former, "attacks": attacks}
        _set_attacks(opponent, attacks)
    if not (values or facts):
        return None
    edits = set_with_maximum(opponent, values)
    unshown = [name for name, is_changed in (("attacks", facts), ("notes", "notes" in values)) if is_changed]
    text = f"Edited, with its {' and '.join(unshown)}" if unshown else "Edited"
    entry = record_edits(act, text, *edits, kind="opponent_edit", data=facts)
    # Players' pages show its name, and what its rank adds to their attacks.
    if values.keys() & {"name", "rank"}:
        act.refresh_pages(figure=opponent)
    return entry


def edit_corrected(act: Act, entry: Entry, correction: Entry) -> None:
    """Like any typed value, the attacks are those of the last edit that stands."""
    opponent = Opponent.objects.get(pk=entry.figure_id or 0)
    if "attacks" in entry.data:
        edits = list(opponent.entries.filter(kind=entry.kind, data__has_key="attacks").order_by("id"))
        standing = [each.data["attacks"] for each in edits if not each.struck]
        _set_attacks(opponent, standing[-1] if standing else edits[0].data["former_attacks"])
    act.refresh_pages(figure=opponent)


def _take_lowest_numbers(act: Act, revealed: list[Opponent]) -> None:
    """Rat 5 alone would tell the players of four more, so it swaps numbers with the lowest that stays hidden."""
    staying = Opponent.objects.filter(campaign=act.campaign, hidden=True, put_away=False)
    others = list(staying.exclude(pk__in=[each.pk for each in revealed]))
    for opponent in sorted(revealed, key=lambda each: split_number(each.name)):
        stem, number = split_number(opponent.name)
        lower = (each for each in others if (stem, 0) < split_number(each.name) < (stem, number))
        if lowest := min(lower, key=lambda each: split_number(each.name), default=None):
            for each, name in (opponent, lowest.name), (lowest, opponent.name):
                record_edits(act, "Renumbered", set_to(each, name=name), kind="renumbering", quiet=True)


@master_service
def reveal(act: Act, opponents: Sequence[Figure]) -> Entry | None:
    hidden = list(not_taken_back().filter(pk__in=[each.pk for each in opponents], hidden=True))
    _take_lowest_numbers(act, hidden)
    entries = []
    for opponent in hidden:
        opponent.hidden = False
        opponent.save(update_fields=["hidden"])
        entries.append(act.post("sighting", "Appears.", figure=opponent))
    return entries[0] if entries else None


def hide_again(act: Act, sighting: Entry, correction: Entry) -> None:
    """Possible only while nothing else that players can read names the opponent."""
    opponent = sighting.figure
    assert opponent
    named = opponent.entries.exclude(audience__in=[Audience.MASTERS, Audience.SHEET]).exclude(kind="signal")
    targeted = act.campaign.entries.filter(Q(roll__target=opponent) | Q(request__target=opponent))
    for later in (named.exclude(pk=sighting.pk), targeted):
        if entry := later.order_by("id").first():
            # A turn has no card of its own.
            fights = Fight.objects.filter(campaign=act.campaign, began_id__lt=entry.pk).order_by("-began_id")
            entry = fights[0].began if entry.kind == "turn" else entry
            raise InTheWay(
                act.seat, entry, f"{opponent} has been part of play, and cannot be hidden again. Put it away instead."
            )
    opponent.hidden = True
    opponent.save(update_fields=["hidden"])
    Entry.objects.filter(pk__in=[sighting.pk, correction.pk]).update(audience=Audience.MASTERS)
    act.refresh_pages(about=sighting, audience=Audience.EVERYONE, data={"withdraws": True})


def attackable() -> QuerySet[Opponent]:
    """Not a hidden opponent: the attack's card would name it."""
    return Opponent.objects.filter(hidden=False, put_away=False, vitality__gt=0)


def require_standing(target: Figure) -> Opponent:
    """The opponent as it is now, if a character can still attack it."""
    opponent = attackable().filter(pk=target.pk).first()
    if opponent is None:
        raise Refused("That opponent is down or gone. Pick another target.")
    return own_row(opponent)


@master_service
def share_numbers(act: Act, opponent: Opponent, shared: bool) -> Entry:
    Opponent.objects.filter(pk=opponent.pk).update(numbers_shared=shared)
    return act.refresh_pages(figure=fresh(act, opponent))


@master_service
def put_away(act: Act, opponents: Sequence[Opponent], away: bool = True) -> Entry | None:
    not_taken_back().filter(pk__in=[each.pk for each in opponents]).update(put_away=away)
    entries = [act.refresh_pages(figure=fresh(act, opponent)) for opponent in opponents]
    return entries[0] if entries else None


@master_service
def attack(act: Act, attack: Attack, target: Any, mode: str, throw: Throw) -> Entry:
    """A hidden opponent's attack stays with the game masters, whatever audience was asked for."""
    act.require_control(attack.opponent)
    attack.opponent = sheet_of(act.campaign, attack.opponent)
    act.require_control(target)
    return kind_of(target).attacked(act, attack, sheet_of(act.campaign, target), mode, throw)
