from characters.combat.weapons import Weapon
from characters.sheets.models import Character
from characters.training.ratings import AbilityList


def ready_weapons(sheet: Character) -> list[Weapon]:
    """The trained weapons that the character has along, the best rating first."""
    abilities = AbilityList(sheet.campaign)
    if not abilities.in_use:
        return []
    ready = sorted(
        (each for each in abilities.ratings(sheet).values() if each.can_attack), key=lambda each: -each.value
    )
    return [Weapon(each.code, each.name, each.damage) for each in ready]
