"""A critical hit on a ship of either side: 1 Destruction, and the effect of a d6."""

from campaign.acts import Act
from campaign.feed import undo
from campaign.feed.models import Entry
from characters.games.solar_blades.rules import vehicles
from characters.games.solar_blades.ships.services.engineering import roller_of
from characters.ledger.corrections import settle_effect
from characters.ledger.writing import add_to
from rolls.dice_source import Throw
from rolls.kinds import RollKind
from rolls.models import Outcome, Roll
from rolls.services.rolling import record_roll


class ShipCritical(RollKind):
    name = "solar_ship_critical"
    title = "Critical hit on a ship"
    template = "ships/cards/critical.html"

    def expected_dice(self, roll: Roll) -> list[int]:
        return [6]

    def judge(self, roll: Roll) -> None:
        roll.total = roll.face

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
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
        throw.draw(6)
        record_roll(act, Roll(kind=ShipCritical.name, tested="Critical hit"), throw, attack.target)
