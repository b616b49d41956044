"""Special Abilities and the Complication: spending their uses, and getting them back."""

from campaign.acts import Act, service
from campaign.errors import Refused
from campaign.models import Audience, Entry
from characters.games.solar_blades.models import Hero, Power, Talent
from characters.games.solar_blades.rules.archetypes import special_abilities
from characters.games.solar_blades.rules.sheet import MOST_LUCK
from characters.games.solar_blades.services.small_rolls import RecoveryRoll, roll_luck
from characters.ledger.writing import Edit, add_to, fresh, record, set_to
from characters.rulebook import Period
from characters.services.holdings import still_held
from rolls.models import Roll
from rolls.services.rolling import record as record_roll
from rolls.services.rolling import throw_notation
from rolls.throwing import Throw


@service
def use_ability(act: Act, hero: Hero, code: str, throw: Throw) -> Entry:
    hero = fresh(act, hero)
    ability = next((a for a in special_abilities(hero.archetype, hero.level) if a.code == code and a.uses), None)
    if ability is None:
        raise Refused(f"{hero} has no such Special Ability to use.")
    if getattr(hero, f"{code}_used") >= ability.uses:
        raise Refused(f"{ability.name} is used up for this {ability.per}.")
    if code == "too_tough":
        if hero.vitality:
            raise Refused("Too Tough to Die works only at 0 Vitality.")
        roll = Roll(kind=RecoveryRoll.name, tested=ability.name, detail={code: True})
        return record_roll(act, throw_notation(roll, f"1d6+{hero.level}", throw), throw, hero)
    if code == "lucky":
        return roll_luck(act, hero, throw, ability.name, lucky=True)
    spend = add_to(hero, **{f"{code}_used": 1})
    return record(act, f"Used {ability.name}. {ability.figure}", spend, audience=Audience.EVERYONE)


@service
def use_talent(act: Act, talent: Talent) -> Entry:
    talent = still_held(act, talent)
    uses = talent.uses_at(Hero.objects.get(pk=talent.figure_id).level)
    if talent.spent >= uses:
        raise Refused(f"{talent} is used up.")
    return record(act, f"Used {talent}", add_to(talent, spent=1), audience=Audience.EVERYONE)


@service
def invoke_complication(act: Act, hero: Hero) -> Entry:
    hero = fresh(act, hero)
    if hero.complication_used:
        raise Refused("The Complication has been invoked in this adventure already.")
    if hero.luck >= MOST_LUCK:
        raise Refused(f"A Complication cannot take Luck above {MOST_LUCK}. Keep it for later.")
    edit = add_to(hero, luck=1, luck_lent=1, complication_used=1)
    return record(act, f"Invoked the Complication: {hero.complication}".strip(": "), edit, audience=Audience.EVERYONE)


def period_ended(act: Act, period: Period, about: Entry) -> None:
    for hero in Hero.objects.filter(campaign=act.campaign):
        edits = [_restored(hero, period)]
        for talent in Talent.objects.filter(figure=hero, spent__gt=0):
            edits += [set_to(talent, spent=0)] * period.covers(talent.comes_back)
        if period.covers(Period.DAY):
            edits += [set_to(power, lost=0) for power in Power.objects.filter(figure=hero, lost=1)]
        if any(getattr(edit.row, name) != value for edit in edits for name, value in edit.values.items()):
            fields = {"about": about, "quiet": True, "audience": Audience.SHEET}
            record(act, f"The {period} is over", *edits, kind="reset", **fields)


def _restored(hero: Hero, period: Period) -> Edit:
    abilities = special_abilities(hero.archetype, hero.level)
    values = {f"{each.code}_used": 0 for each in abilities if period.covers(each.per)}
    if period == Period.ADVENTURE:
        values |= {"credits": hero.credits + hero.credits_lost, "credits_lost": 0}
        values |= {"luck": hero.luck - hero.luck_lent, "luck_lent": 0, "complication_used": 0}
    return set_to(hero, **values)
