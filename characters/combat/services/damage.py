"""From a hit to lost Vitality. An attack of any game has a `target`, and its dice in `detail["damage"]`."""

from collections.abc import Sequence
from typing import Any, ClassVar, NotRequired, TypedDict

from campaign.acts import Act, service
from campaign.exceptions import NotAllowed, Refused
from campaign.feed.models import Audience, Entry
from campaign.models import Figure
from characters.figure_kinds import sheet_of
from characters.sheets.models import Combatant
from characters.sheets.services import hurt
from rolls import dice
from rolls.dice_source import Throw
from rolls.kinds import RollKind
from rolls.models import Outcome, Roll
from rolls.services.rolling import DiceFacts, record_roll, reload_roll, throw_notation


class FollowingRoll(RollKind):
    """A roll that uses another's result. While it stands, that result is spent."""

    template = "rolls/dice.html"
    facts: ClassVar[type] = DiceFacts

    def follows_from(self, roll: Roll, cause: Roll) -> bool:
        """By default it follows a failed roll."""
        return not cause.succeeded


class DamageFacts(DiceFacts):
    target: str
    armoured: bool
    critical: bool
    fumbled: NotRequired[bool]


class WeaponFacts(TypedDict, total=False):
    """An attack of any game has these among its facts."""

    weapon: str
    damage: str


class Damage(FollowingRoll):
    facts = DamageFacts
    name = "damage"
    title = "Damage"
    is_amount = True
    actions_template = "combat/cards/damage_actions.html"

    def follows_from(self, roll: Roll, cause: Roll) -> bool:
        if roll.detail.get("fumbled"):
            return cause.outcome == Outcome.FUMBLE
        if roll.detail["critical"]:
            return cause.outcome == Outcome.CRITICAL and cause.succeeded
        # A cause with no verdict is a roll made between the hit and its damage, such as a condition's rounds.
        return cause.succeeded or not cause.outcome


@service
def roll_damage(
    act: Act, entry: Entry, *, critical: bool = False, faces: Sequence[int] = (), audience: str = Audience.EVERYONE
) -> Entry:
    presenter = reload_roll(act, entry)
    attack = presenter.roll
    if not presenter.controls:
        raise NotAllowed("That is not your attack.")
    if not (attack.succeeded and attack.detail.get("damage")) or attack.entry.struck:
        raise Refused("Only a hit with a weapon deals damage.")
    if presenter.spent:
        raise Refused("The damage of this hit has been rolled already.")
    if critical and attack.outcome != Outcome.CRITICAL:
        raise Refused("Only a critical hit deals maximum damage.")
    return throw_damage(act, attack, attack.target, Throw.following(attack.entry, faces, audience), critical=critical)


@service
def take_damage_choice(
    act: Act, entry: Entry, *, critical: bool = False, faces: Sequence[int] = (), audience: str = Audience.EVERYONE
) -> Entry:
    """Critical damage applies itself, as a critical's other choices do. Plain damage waits on its card."""
    rolled = roll_damage(act, entry, critical=critical, faces=faces, audience=audience)
    if critical and rolled.roll.target and rolled.roll.takes_effect:
        apply_damage(act, rolled)
    return rolled


def throw_damage(
    act: Act,
    attack: Roll,
    victim: Figure | None,
    throw: Throw,
    *,
    critical: bool = False,
    fumbled: bool = False,
    label: str = "",
) -> Entry:
    notation = attack.detail["damage"]
    roll = Roll(kind="damage", tested="Damage", label=label or attack.detail.get("weapon", ""), target=victim)
    target = victim and combatant(act, victim)
    roll.detail = {"target": str(target or ""), "armoured": bool(target and target.armour_worn()), "critical": critical}
    if fumbled:
        roll.detail["fumbled"] = True
    if critical:
        notation = f"{dice.maximum(notation)}+{notation if notation.isalnum() else f'({notation})'}"
    throw_notation(roll, notation, throw)
    return record_roll(act, roll, throw, attack.entry.figure)


def spending(roll: Roll) -> dict[str, Any]:
    """The fields of a ledger entry by which a person applies a roll's result. It is shown on that card."""
    return {"about": roll.entry, "quiet": True, "data": {"spends_roll": True}}


def combatant(act: Act, figure: Figure) -> Combatant:
    return sheet_of(act.campaign, figure)


@service
def apply_damage(act: Act, entry: Entry, *, past_armour: bool = False) -> Entry:
    presenter = reload_roll(act, entry)
    roll = presenter.roll
    if roll.kind != "damage" or roll.target is None or roll.total is None or roll.entry.struck:
        raise Refused("This roll has no damage to apply.")
    if not presenter.controls:
        raise NotAllowed("That is not your attack.")
    if past_armour:
        act.require_master()
    if presenter.spent:
        raise Refused("This damage has been applied already.")
    target = combatant(act, roll.target)
    return hurt(act, target, max(0, roll.total), less_armour=not past_armour, cause=roll, **spending(roll))
