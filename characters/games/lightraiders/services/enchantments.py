"""Sin enchantments. Nothing that players can read of one says whose it is."""

from campaign.acts import Act, master_service
from campaign.feed.models import Audience, Entry
from campaign.models import Campaign
from characters.adventures.services.sessions import at_the_table
from characters.games.lightraiders.models import Enchantment
from characters.games.lightraiders.services import checks
from characters.gear.services import still_held


def on_the_table(campaign: Campaign) -> list[Enchantment]:
    """Of the enemies who stand, hidden ones too. Several that are alike count as one."""
    standing = {"figure__opponent__put_away": False, "figure__opponent__vitality__gt": 0}
    found: dict[tuple[str, int, str, str], Enchantment] = {}
    for each in Enchantment.objects.filter(figure__campaign=campaign, held=1, **standing).select_related("figure"):
        found.setdefault((each.name, each.dl, each.code, each.rune), each)
    return list(found.values())


@master_service
def ask(act: Act, enchantment: Enchantment) -> Entry:
    enchantment = still_held(act, enchantment)
    level = checks.Level(enchantment.dl, label=f"resisting {enchantment}", enchantment=enchantment.name)
    present = list(at_the_table(act.campaign))
    return checks.ask(act, present, enchantment.code, level, Audience.EVERYONE, enchantment.rune)
