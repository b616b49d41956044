"""Attacks on the crew's ships, and what a ship that the Overlord runs can do."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.models import Figure
from characters.combat.models import Attack, Opponent
from characters.combat.services import entrances
from characters.effects.lookup import bearing_on
from characters.games.solar_blades.rules import d20
from characters.games.solar_blades.rules.effects import tested_by
from characters.games.solar_blades.services.affecting import (
    throw_with_effects,
)
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.games.solar_blades.services.opponents import Defence, OpposedFacts, OpposedRoll, roll_opposed
from characters.games.solar_blades.ships.effects import FOE_EVADING, PILOTING
from characters.games.solar_blades.ships.models import FAULT_NAMES, EnemyShip, Post, Ship, Sort
from characters.games.solar_blades.ships.services import engineering, piloting
from characters.games.solar_blades.ships.services.keeping import as_it_is, in_service, pilot_of
from characters.games.solar_blades.ships.services.stations import ATTRIBUTES, CrewMember, made_in
from rolls.dice_source import Throw
from rolls.models import Roll
from rolls.services.rolling import record_roll


class AtShipFacts(OpposedFacts, total=False):
    electromagnetic: bool


class AttackOnShip(OpposedRoll):
    name = "solar_at_ship"
    title = "Opponent against a ship"
    facts = AtShipFacts

    def sort(self, roll: Roll) -> str:
        return Sort.ELECTROMAGNETIC if roll.detail.get("electromagnetic") else Sort.ORDINARY


class FoeRammingFacts(OpposedFacts):
    impact: int
    scale: int


class FoeRamming(OpposedRoll):
    name = piloting.FOE_RAMMING
    title = "Enemy ship ramming"
    facts = FoeRammingFacts
    actions_template = piloting.Ramming.actions_template
    has_consequences = repeatable = False

    def can_be_spent(self, roll: Roll) -> bool:
        return roll.succeeded


class FoeEvading(piloting.Evading):
    name = FOE_EVADING
    title = "Enemy ship evading"
    rule = staticmethod(d20.unopposed_outcome)


class FoeMending(engineering.Mending):
    name = "solar_foe_mending"
    title = "Enemy ship's repair"
    rule = staticmethod(d20.unopposed_outcome)


@master_service
def add(act: Act, values: dict[str, Any], attacks: Sequence[Mapping[str, str]], count: int, picture: str = "") -> Entry:
    batch = entrances.Batch(EnemyShip(**values, picture=picture), str(values["max_vitality"]), attacks, count, True)
    return entrances.bring_out(act, [batch])


def _against(act: Act, foe: Opponent, ship: Ship, kind: str, mode: str, throw: Throw, facts: dict[str, Any]) -> Entry:
    ship = in_service(act, ship)
    if pilot := pilot_of(ship):
        hand = CrewMember(ship, pilot, Post.PILOT)
        defence = Defence(ship, pilot.level, hand.score, PILOTING, ATTRIBUTES[Post.PILOT], pilot, hand.limit)
        lines = [f"{pilot} pilots. {hand.working}"]
        if foe.rank > pilot.level:
            lines.append(f"{foe.label_of('rank')} {foe.rank} against Level {pilot.level}")
    else:
        defence, lines = Defence(ship, foe.rank, 0, PILOTING, limit=0), ["Nobody pilots, so it is a sitting target"]
    return roll_opposed(act, facts["weapon"], foe.rank, defence, mode, throw, foe, facts | {"explained": lines}, kind)


def attack_ship(act: Act, attack: Attack, ship: Ship, mode: str, throw: Throw) -> Entry:
    facts = {"weapon": attack.name, "damage": attack.damage, "electromagnetic": attack.against == Sort.ELECTROMAGNETIC}
    return _against(act, attack.opponent, ship, AttackOnShip.name, mode, throw, facts)


def require_loaded(ship: Figure, name: str) -> None:
    """Each of its attacks that is a torpedo can be made once. A void shot does not count."""
    carried = Attack.objects.filter(opponent=ship.pk, name=name, against=Sort.TORPEDO).count()
    fired = Roll.objects.filter(entry__figure=ship.pk, entry__struck=False, detail__weapon=name)
    if carried and fired.count() >= carried:
        raise Refused(f"{ship} has used its {name}.")


def _standing(act: Act, ship: Figure) -> EnemyShip:
    row = as_it_is(act, ship)
    if row.put_away or not row.vitality:
        raise Refused(f"{row} is down or gone.")
    return row


@master_service
def ram(act: Act, ship: Figure, target: Ship, mode: str, throw: Throw) -> Entry:
    foe = _standing(act, ship)
    entry = _against(act, foe, target, FoeRamming.name, mode, throw, piloting.ramming_facts(foe))
    return piloting.relying_on_hull(act, foe, made_in(act, foe, entry))


def _test(act: Act, ship: EnemyShip, roll: Roll, score: int, how: Circumstances, throw: Throw) -> Entry:
    roll.score, roll.difficulty, roll.mode = score, how.difficulty, how.mode
    throw_with_effects(roll, throw, bearing_on([ship], [], tested_by(roll.detail)))
    return made_in(act, ship, record_roll(act, roll, throw, ship))


@master_service
def evade(act: Act, ship: Figure, evasion: int, mode: str, throw: Throw) -> Entry:
    """The card does not say where the score comes from, as that would tell of its armour."""
    foe = _standing(act, ship)
    roll = Roll(kind=FoeEvading.name, tested="Piloting", label="evades", detail={"task": PILOTING, "evasion": evasion})
    score = min(d20.unopposed_score(foe.rank), foe.handling)
    return _test(act, foe, roll, score, Circumstances(evasion, mode), throw)


@master_service
def mend(act: Act, ship: Figure, fault: str, mode: str, throw: Throw) -> Entry:
    foe = _standing(act, ship)
    facts = engineering.mending_facts(foe, fault)
    roll = Roll(kind=FoeMending.name, tested="Repair", label=FAULT_NAMES[fault], detail=facts)
    return _test(act, foe, roll, d20.unopposed_score(foe.rank), Circumstances(foe.destruction, mode), throw)
