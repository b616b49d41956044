"""Making characters, editing them, and whose hands they are in."""

from typing import Any

from campaign.acts import Act, master_service, service
from campaign.errors import Refused
from campaign.models import Audience, Entry, Seat
from characters.ledger.writing import add_to, fresh, opened, record, set_to
from characters.models import Character, Combatant
from characters.rulebook import rulebook
from rolls import dice
from rolls.kinds import RollKind
from rolls.models import Roll
from rolls.services.rolling import record as record_roll
from rolls.throwing import Throw

MAX_CHARACTERS = 200


def with_reason(text: str, reason: str) -> str:
    return f"{text}: {reason}" if reason else text


class Scores(RollKind):
    name = "scores"
    title = "New character's scores"
    template = "characters/cards/scores.html"


@service
def roll_scores(act: Act, title: str, labels: list[str], notation: str) -> Entry:
    """Every try is logged, so nobody can quietly roll until they like the result."""
    throw = Throw(Audience.PRIVATE if act.seat.is_master else Audience.EVERYONE)
    results = [(label, dice.roll(notation, throw.draw)) for label in labels]
    scores = [[label, result.total, [die.face for die in result.dice]] for label, result in results]
    roll = Roll(kind="scores", tested=title, notation=notation, detail={"scores": scores})
    return record_roll(act, roll, throw, None)


def unused_scores(seat: Seat) -> Roll | None:
    """The seat's latest rolled scores, unless they have made a character already."""
    rolls = Roll.objects.filter(kind="scores", entry__author=seat).select_related("entry")
    latest = rolls.order_by("-entry_id").first()
    return latest if latest and not (latest.used or latest.entry.struck) else None


def open_sheet(act: Act, sheet: Character, values: dict[str, Any], scores: Roll | None) -> Entry:
    """Store a game's unsaved sheet, with `values` as its opening entry. A game master's is a spare."""
    if Character.objects.filter(campaign=act.campaign).count() >= MAX_CHARACTERS:
        raise Refused(f"A campaign can have {MAX_CHARACTERS} characters, and this one has.")
    if scores and not Roll.objects.filter(pk=scores.pk, used=False).update(used=True):
        raise Refused("Those rolled scores have made a character already. Roll new ones.")
    sheet.campaign = act.campaign
    sheet.player, sheet.spare = (None, True) if act.seat.is_master else (act.seat, False)
    entry = record(
        act,
        f"Created, with {'rolled' if scores else 'typed-in'} scores",
        opened(sheet, **values),
        kind="opening",
        about=scores.entry if scores else None,
        audience=Audience.SHEET if sheet.spare else Audience.EVERYONE,
    )
    rulebook(act.campaign).sheet_opened(act, sheet)
    return entry


@service
def edit_sheet(act: Act, sheet: Character, values: dict[str, Any], reason: str = "") -> Entry | None:
    sheet = fresh(act, sheet)
    values = {name: value for name, value in values.items() if getattr(sheet, name) != value}
    maximum = values.get("max_vitality", sheet.max_vitality)
    if values.get("vitality", 0) > maximum:
        raise Refused(f"Vitality cannot be above its maximum, {maximum}.")
    if not values:
        return None
    return rulebook(act.campaign).edit(act, sheet, values, with_reason("Edited the sheet", reason))


def hurt(act: Act, target: Combatant, amount: int, *, armour: int = 0, reason: str = "", **fields: Any) -> Entry:
    taken = max(0, amount - armour)
    text = f"Took {taken} damage" + (f" ({amount} less {armour} armour)" if armour else "")
    return record(act, with_reason(text, reason), add_to(target, vitality=-taken), **fields)


@service
def damage(act: Act, target: Combatant, amount: int, reason: str = "", less_armour: bool = False) -> Entry:
    target = fresh(act, target)
    if not target.vitality:
        raise Refused(f"{target} is at 0 Vitality already.")
    return hurt(act, target, amount, armour=target.armour_worn() if less_armour else 0, reason=reason)


@service
def heal(act: Act, target: Combatant, amount: int, reason: str = "") -> Entry:
    target = fresh(act, target)
    healed = min(amount, target.max_vitality - target.vitality)
    if not healed:
        raise Refused(f"{target} is at full Vitality already.")
    return record(act, with_reason(f"Healed {healed}", reason), add_to(target, vitality=healed))


@master_service
def set_status(act: Act, sheet: Character, status: int, **fields: Any) -> Entry | None:
    sheet = fresh(act, sheet)
    if sheet.status == status:
        return None
    text = ("Returned to play", "Died", "Retired")[status]
    return record(act, text, set_to(sheet, status=status), kind="status", **fields)


@master_service
def hand_over(act: Act, sheet: Character, player: Seat | None, *, spare: bool = False, played_by: str = "") -> Entry:
    """To a player, to the spares, or with neither to the game master, who runs it for `played_by`."""
    sheet = fresh(act, sheet)
    if player and not act.campaign.seats.current().filter(pk=player.pk).exists():
        raise Refused(f"{player} is no longer at the table.")
    sheet.player, sheet.spare, sheet.played_by = player, spare and not player, "" if player else played_by
    sheet.save(update_fields=["player", "spare", "played_by"])
    if player:
        return act.notice(f"Handed to {player}.", figure=sheet)
    run_for = f" for {played_by}" if played_by else ""
    return act.notice("Set aside as a spare." if spare else f"Now run by the {act.game.master}{run_for}.", figure=sheet)
