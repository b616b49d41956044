"""The choices that a critical hit and a fumbled attack give. Each is the one use of that roll."""

from collections.abc import Sequence
from typing import Any

from django.template.defaultfilters import pluralize

from campaign.acts import Act, service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.models import Figure
from characters.combat.services import damage, fights
from characters.combat.services.opponents import attackable
from characters.effects.rules import Kind, Side
from characters.effects.services import inflict
from characters.figure_kinds import in_play
from characters.games.solar_blades.services.attribute_tests import D20Test
from characters.games.solar_blades.services.small_rolls import unspent_roll
from characters.rulebook import Period
from rolls.dice_source import Throw
from rolls.kinds import ROLL_KINDS
from rolls.models import Outcome, Roll
from rolls.services.rolling import DiceFacts, record_roll, throw_notation

OF_A_CRITICAL = {
    "expose": {"name": "Exposed", "effect": Kind.POSITIVE.value, "side": Side.AGAINST.value},
    "stagger": {"name": "Staggered", "effect": Kind.NEGATIVE.value},
}


class RoundsFacts(DiceFacts):
    after: Outcome


class Rounds(damage.FollowingRoll):
    name = "solar_rounds"
    title = "Rounds of a critical or a fumble"
    facts = RoundsFacts

    def follows_from(self, roll: Roll, cause: Roll) -> bool:
        return cause.outcome == roll.detail["after"] and not cause.blocked


def sides_of(figure: Figure) -> tuple[list[Figure], list[Figure]]:
    """Itself and its allies, and its foes. Nobody else who is hidden is among them, as a card would name them."""
    heroes = in_play(figure.campaign, fights=True, is_foe=False)
    opponents = list(attackable().filter(campaign=figure.campaign_id))
    allies, foes = (opponents, heroes) if figure.kind.is_foe else (heroes, opponents)
    return [figure, *(each for each in allies if each.pk != figure.pk)], [*foes]


def _attack(act: Act, entry: Entry, outcome: Outcome) -> tuple[Roll, Figure]:
    kinds = [name for name, kind in ROLL_KINDS.items() if isinstance(kind, D20Test) and kind.has_consequences]
    roll = unspent_roll(act, entry, *kinds)
    if roll.outcome != outcome or roll.blocked or "weapon" not in roll.detail or not roll.entry.figure:
        raise Refused(f"That choice is only for an attack that stands as a {outcome}.")
    if not roll.takes_effect:
        raise Refused("A blind roll has no effects. Reveal it first.")
    return roll, roll.entry.figure


def _for_some_rounds(act: Act, attack: Roll, bearer: Figure, values: dict[str, Any], throw: Throw) -> Entry:
    roll = Roll(kind=Rounds.name, tested="Rounds", label=f"{bearer} is {values['name']}", target=bearer)
    roll.detail = {"after": attack.outcome}
    entry = record_roll(act, throw_notation(roll, "1d6", throw), throw, attack.entry.figure)
    rounds, fight = roll.total or 0, fights.current(act.campaign)
    if fight and fight.acting_id == bearer.pk:
        # The end of this very turn counts one down.
        rounds += 1
    inflict(act, bearer, values | {"rounds": rounds, "until": Period.FIGHT.value}, about=entry, quiet=True)
    return entry


@service
def press_critical(
    act: Act,
    entry: Entry,
    choice: str,
    faces: Sequence[int] = (),
    damage_faces: Sequence[int] = (),
    audience: str = Audience.EVERYONE,
) -> Entry:
    """Normal damage and a condition. The damage follows the rounds, so that they stand or fall together."""
    attack, _ = _attack(act, entry, Outcome.CRITICAL)
    if attack.target is None:
        raise Refused("This attack had no target to give a condition to.")
    throw = Throw.following(attack.entry, faces, audience)
    rounds = _for_some_rounds(act, attack, attack.target, OF_A_CRITICAL[choice], throw)
    if attack.detail.get("damage"):
        # A sheet shows only its newest roll, so the damage tells of the rounds too.
        name, count = OF_A_CRITICAL[choice]["name"], rounds.roll.total
        label = f"{attack.detail['weapon']}, and {name} for {count} round{pluralize(count)}"
        throw = Throw.following(rounds, damage_faces)
        damage.apply_damage(act, damage.throw_damage(act, attack, attack.target, throw, label=label))
    return rounds


def _among(chosen: Figure, figures: list[Figure]) -> Figure:
    for each in figures:
        if each.pk == chosen.pk:
            return each
    raise Refused(f"{chosen} is down or gone, or on the wrong side for that. Pick another.")


@service
def stumble(act: Act, entry: Entry, faces: Sequence[int] = (), audience: str = Audience.EVERYONE) -> Entry:
    attack, fumbler = _attack(act, entry, Outcome.FUMBLE)
    values = {"name": "Off balance", "effect": Kind.NEGATIVE.value}
    return _for_some_rounds(act, attack, fumbler, values, Throw.following(attack.entry, faces, audience))


@service
def hit_own_side(
    act: Act, entry: Entry, victim: Figure, faces: Sequence[int] = (), audience: str = Audience.EVERYONE
) -> Entry:
    attack, fumbler = _attack(act, entry, Outcome.FUMBLE)
    if not attack.detail.get("damage"):
        raise Refused("This attack has no damage dice. Pick another choice.")
    victim, throw = _among(victim, sides_of(fumbler)[0]), Throw.following(attack.entry, faces, audience)
    rolled = damage.throw_damage(act, attack, victim, throw, fumbled=True)
    damage.apply_damage(act, rolled)
    return rolled


@service
def give_opening(act: Act, entry: Entry, foe: Figure) -> Entry:
    attack, fumbler = _attack(act, entry, Outcome.FUMBLE)
    rival = _among(foe, sides_of(fumbler)[1])
    values = {"name": "Wide open", "effect": Kind.POSITIVE.value, "side": Side.AGAINST.value, "rival": rival}
    return inflict(act, fumbler, values | {"until": Period.FIGHT.value}, kind="ledger", **damage.spending(attack))
