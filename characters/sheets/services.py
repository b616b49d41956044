"""Making characters, editing them, and whose hands they are in."""

from typing import Any, TypedDict

from campaign.acts import Act, master_service, service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.seats.models import Seat
from characters.adventures.services import adventure_log
from characters.figure_kinds import Reduction, kind_of
from characters.gear.operations import HurtThroughArmour
from characters.ledger.models import Change
from characters.ledger.operations import Add
from characters.ledger.writing import By, add_to, apply, ask, expect, fresh, opened, real_changes, record_edits, set_to
from characters.rulebook import rulebook
from characters.sheets.models import Character, Combatant
from characters.sheets.signals import handed_over
from rolls import dice
from rolls.dice_source import Throw
from rolls.kinds import RollKind
from rolls.models import Roll
from rolls.requests import services as requests
from rolls.services.rolling import record_roll

MAX_CHARACTERS = 200


def with_reason(text: str, reason: str) -> str:
    return f"{text}: {reason}" if reason else text


class ScoresFacts(TypedDict):
    scores: list[tuple[str, int, list[int]]]
    """Each score's label, its total and its faces."""


class Scores(RollKind):
    facts = ScoresFacts
    name = "scores"
    required_fields = ()
    title = "New character's scores"
    template = "sheets/cards/scores.html"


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
    entry = record_edits(
        act,
        f"Created, with {'rolled' if scores else 'typed-in'} scores",
        opened(sheet, **values),
        kind="opening",
        about=scores.entry if scores else None,
        audience=Audience.SHEET if sheet.spare else Audience.EVERYONE,
    )
    rulebook(act.campaign).sheet_opened(act, sheet)
    _join_the_session(act, sheet, entry)
    return entry


def require_in_play(act: Act, sheet: Character) -> list[Change]:
    """Returns the line by which an entry relies on it, to `attach` to that entry."""
    refusal = f"{sheet} is {sheet.get_status_display() if sheet.status else 'not in play'}."
    return apply(act, [expect(sheet, "status", Character.Status.ACTIVE, refusal)])


def _join_the_session(act: Act, sheet: Character, entry: Entry) -> None:
    """Whoever comes into the party while a session runs is at the table."""
    session = act.campaign.running_session
    if session and not sheet.spare and sheet.status == Character.Status.ACTIVE:
        adventure_log.set_present(act, entry, session, {sheet: True})


@service
def edit_sheet(act: Act, sheet: Character, values: dict[str, Any], reason: str = "") -> Entry | None:
    sheet = fresh(act, sheet)
    values = real_changes(sheet, values)
    maximum = values.get("max_vitality", By(0))
    maximum += sheet.max_vitality if isinstance(maximum, By) else 0
    if not isinstance(values.get("vitality"), By) and values.get("vitality", 0) > maximum:
        raise Refused(f"Vitality cannot be above its maximum, {maximum}.")
    if not values:
        return None
    return rulebook(act.campaign).edit(act, sheet, values, with_reason("Edited the sheet", reason))


def hurt(
    act: Act, target: Any, amount: int, *, less_armour: bool, reason: str = "", cause: Roll | None = None, **fields: Any
) -> Entry:
    reduction = Reduction(0, Add())
    if less_armour:
        own_way = kind_of(target).withstand(target, amount, cause)
        reduction = own_way or Reduction(target.armour_worn(), HurtThroughArmour(amount))
    taken = max(0, amount - reduction.amount)
    # The card gives the figures to those who may see the Vitality. An open text must not betray unshared armour.
    is_told_to_others = "about" in fields and not target.is_public("vitality")
    text = "Took the damage" if is_told_to_others else f"Took {taken} damage"
    fields["data"] = fields.get("data", {}) | {"damage": amount, "armour": reduction.amount}
    if reduction.working:
        fields["data"]["working"] = reduction.working
    edit = ask(target, reduction.operation, "vitality", -taken)
    return record_edits(act, with_reason(text, reason), edit, **fields)


def _vitality_of(target: Any) -> str:
    return kind_of(target).vitality or "Vitality"


@service
def damage(act: Act, target: Combatant, amount: int, reason: str = "", less_armour: bool = False) -> Entry:
    target = fresh(act, target)
    if not target.vitality:
        raise Refused(f"{target} is at 0 {_vitality_of(target)} already.")
    return hurt(act, target, amount, less_armour=less_armour, reason=reason)


@service
def heal(act: Act, target: Combatant, amount: int, reason: str = "") -> Entry:
    target = fresh(act, target)
    healed = min(amount, target.max_vitality - target.vitality)
    if not healed:
        raise Refused(f"{target} is at full {_vitality_of(target)} already.")
    return record_edits(act, with_reason(f"Healed {healed}", reason), add_to(target, vitality=amount))


@master_service
def set_status(act: Act, sheet: Character, status: int, **fields: Any) -> Entry | None:
    sheet = fresh(act, sheet)
    if sheet.status == status:
        return None
    text = ("Returned to play", "Died", "Retired")[status]
    entry = record_edits(act, text, set_to(sheet, status=status), kind="status", **fields)
    requests.update_waiting(act)
    return entry


@master_service
def hand_over(act: Act, sheet: Character, player: Seat | None, *, spare: bool = False, played_by: str = "") -> Entry:
    """To a player, to the spares, or with neither to the game master, who runs it for `played_by`."""
    sheet = fresh(act, sheet)
    if player and not act.campaign.seats.current().filter(pk=player.pk).exists():
        raise Refused(f"{player} is no longer at the table.")
    was_spare = sheet.spare
    sheet.player, sheet.spare, sheet.played_by = player, spare and not player, "" if player else played_by
    sheet.save(update_fields=["player", "spare", "played_by"])
    run_for = f" for {played_by}" if played_by else ""
    text = "Set aside as a spare." if spare else f"Now run by the {act.game.master}{run_for}."
    entry = act.notice(f"Handed to {player}." if player else text, figure=sheet)
    handed_over.send(Character, act=act, character=sheet)
    if was_spare or played_by:
        _join_the_session(act, sheet, entry)
    return entry
