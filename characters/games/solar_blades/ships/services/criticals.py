"""A critical hit on a ship of either side: 1 Destruction, and the effect of a d6."""

from collections.abc import Sequence
from typing import TypedDict

from campaign.acts import Act, service
from campaign.exceptions import NotAllowed, Refused
from campaign.feed import undo
from campaign.feed.models import Entry
from campaign.models import Figure
from characters.games.solar_blades.rules import vehicles
from characters.games.solar_blades.ships.services.engineering import roller_of
from characters.ledger.corrections import settle_effect
from characters.ledger.writing import add_to
from rolls.dice_source import Throw
from rolls.kinds import RollKind
from rolls.models import Outcome, Roll
from rolls.services.rolling import record_roll, reload_roll


class CriticalFacts(TypedDict, total=False):
    replaceable: bool
    """The hit was made with real dice, so a real d6 may take the place of the server's."""


class ShipCritical(RollKind):
    name = "solar_ship_critical"
    title = "Critical hit on a ship"
    template = "ships/cards/critical.html"
    actions_template = "ships/cards/critical_actions.html"
    facts = CriticalFacts

    def expected_dice(self, roll: Roll) -> list[int]:
        return [6]

    def judge(self, roll: Roll) -> None:
        roll.total = roll.face

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        if correction and Entry.objects.filter(about=roll.entry.about_id, kind="roll", struck=False).count() > 1:
            raise Refused("A real d6 has taken its place. Void that first.")
        harm = {"destruction": 1}
        if roll.face in vehicles.FAULTS:
            harm[vehicles.FAULTS[roll.face]] = 1
        edit = add_to(roller_of(act, roll), **harm)
        settle_effect(act, roll, correction, "Critical hit", edit, **harm if roll.takes_effect else {})


def settle(act: Act, attack: Roll, correction: Entry | None) -> None:
    """The d6 goes when its hit is no longer a critical, and comes back with the same face.

    It hangs on an entry of its own, because a roll about the hit would take the place of its damage.
    """
    if attack.entry.struck or "impact" in attack.detail:
        return
    is_due = attack.outcome == Outcome.CRITICAL and attack.takes_effect
    marker = correction and attack.entry.follow_ups.filter(follow_ups__roll__kind=ShipCritical.name).first()
    if correction and marker:
        if is_due and marker.struck:
            undo.restore(act, marker, correction)
        elif not is_due and not marker.struck:
            undo.strike(act, [marker], correction)
    elif is_due:
        throw = Throw.following(act.post("marker", about=attack.entry, quiet=True))
        _roll(act, attack.target, throw, CriticalFacts(replaceable=attack.typed))


def _roll(act: Act, ship: Figure | None, throw: Throw, facts: CriticalFacts) -> Entry:
    throw.draw(6)
    return record_roll(act, Roll(kind=ShipCritical.name, tested="Critical hit", detail=facts), throw, ship)


@service
def use_real_die(act: Act, entry: Entry, faces: Sequence[int]) -> Entry:
    """The server's d6 stays in the feed, void."""
    roll = reload_roll(act, entry).roll
    entry = roll.entry
    if not (act.seat.is_master or entry.author_id == act.seat.id):
        raise NotAllowed("That is not your critical hit.")
    if not (roll.detail.get("replaceable") and entry.about):
        raise Refused("Only the server's d6 for a hit made with real dice can be replaced.")
    if entry.struck:
        raise Refused("That d6 is void, or has been replaced already.")
    undo.strike(
        act, [entry], act.post("amendment", "Voided for a real d6", about=entry, figure=entry.figure, quiet=True)
    )
    return _roll(act, entry.figure, Throw.following(entry.about, faces), CriticalFacts())
