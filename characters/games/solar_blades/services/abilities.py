"""Special Abilities and the Complication: spending their uses."""

from campaign.acts import Act, service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from characters.games.solar_blades.models import Hero, Talent
from characters.games.solar_blades.operations import InvokeComplication, UseAbility, UseTalent, with_uses_left
from characters.games.solar_blades.services.small_rolls import ONLY_WHEN_DOWN, RecoveryRoll, roll_luck
from characters.gear.services import still_held
from characters.ledger.writing import ask, fresh, record_edits
from rolls.dice_source import Throw
from rolls.models import Roll
from rolls.services.rolling import record_roll, throw_notation


@service
def use_ability(act: Act, hero: Hero, code: str, throw: Throw) -> Entry:
    hero = fresh(act, hero)
    ability = with_uses_left(hero, code)
    if code == "too_tough":
        if hero.vitality:
            raise Refused(ONLY_WHEN_DOWN)
        roll = Roll(kind=RecoveryRoll.name, tested=ability.name, detail={code: True})
        return record_roll(act, throw_notation(roll, f"1d6+{hero.level}", throw), throw, hero)
    if code == "lucky":
        return roll_luck(act, hero, throw, ability.name, lucky=True)
    spend = ask(hero, UseAbility(code), f"{code}_used")
    return record_edits(act, f"Used {ability.name}. {ability.figure}".strip(), spend, audience=Audience.EVERYONE)


@service
def use_talent(act: Act, talent: Talent) -> Entry:
    talent = still_held(act, talent)
    return record_edits(act, f"Used {talent}", ask(talent, UseTalent(), "spent"), audience=Audience.EVERYONE)


@service
def invoke_complication(act: Act, hero: Hero) -> Entry:
    hero = fresh(act, hero)
    edit = ask(hero, InvokeComplication(), "luck")
    return record_edits(
        act, f"Invoked the Complication: {hero.complication}".strip(": "), edit, audience=Audience.EVERYONE
    )
