"""Sin enchantments. Nothing that players can read of one says whose it is."""

from collections.abc import Iterable

from campaign.acts import Act, master_service
from campaign.feed.models import Audience, Entry
from characters.adventures.services.sessions import at_the_table
from characters.combat.models import Opponent
from characters.games.lightraiders.models import Enchantment
from characters.games.lightraiders.services import checks
from characters.gear.services import still_held


def on_the_table(enemies: Iterable[Opponent]) -> list[Enchantment]:
    """Of those who stand. Several that are alike count as one."""
    standing = [each.pk for each in enemies if each.vitality]
    found: dict[tuple[str, int, str, str], Enchantment] = {}
    for each in Enchantment.objects.filter(figure__in=standing, held=1).select_related("figure"):
        found.setdefault((each.name, each.dl, each.code, each.rune), each)
    return list(found.values())


@master_service
def ask(act: Act, enchantment: Enchantment) -> Entry:
    enchantment = still_held(act, enchantment)
    level = checks.Level(enchantment.dl, label=f"resisting {enchantment}", enchantment=enchantment.name)
    present = list(at_the_table(act.campaign))
    return checks.ask(act, present, enchantment.code, level, Audience.EVERYONE, enchantment.rune)
