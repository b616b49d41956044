"""A companion's rolls. The game's `CompanionRulings` throw the dice."""

from campaign.acts import Act, service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.models import Figure
from characters.combat.services.opponents import require_standing
from characters.companions.models import Companion, CompanionAttack
from characters.companions.rulings import Terms
from characters.gear.models import HoldingRoll
from characters.gear.services import still_held
from characters.ledger import writing
from characters.rulebook import rulebook
from rolls.dice_source import Throw
from rolls.models import Roll


def in_play(act: Act, figure: Figure) -> Companion:
    companion = writing.fresh(act, Companion(pk=figure.pk))
    if companion.absence:
        raise Refused(companion.absence)
    return companion


@service
def test(act: Act, companion: Figure, terms: Terms, throw: Throw) -> Entry:
    return rulebook(act.campaign).companions.test(act, in_play(act, companion), terms, throw)


@service
def attack(act: Act, attack: CompanionAttack, target: Figure | None, terms: Terms, throw: Throw) -> Entry:
    attack = still_held(act, attack)
    companion, foe = in_play(act, attack.figure), require_standing(target) if target else None
    if not companion.vitality:
        raise Refused(f"{companion} is down, and cannot attack.")
    entry = rulebook(act.campaign).companions.attack(act, companion, attack, foe, terms, throw)
    HoldingRoll.objects.create(roll=entry.roll, holding=attack)
    needs = [
        writing.expect(companion, "serving", 1, f"{companion} has been dismissed."),
        writing.expect(attack, "held", 1, f"{attack} is gone."),
    ]
    return writing.attach(act, entry, writing.apply(act, needs))


def repeat(act: Act, roll: Roll, terms: Terms, throw: Throw) -> Entry:
    assert roll.entry.figure
    made_with = CompanionAttack.objects.filter(pk__in=HoldingRoll.objects.filter(roll=roll).values("holding")).first()
    if made_with:
        return attack(act, made_with, roll.target, terms, throw)
    return test(act, roll.entry.figure, terms, throw)
