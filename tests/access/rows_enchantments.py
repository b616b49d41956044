from characters.games.lightraiders.services import enchantments
from characters.library.models import LibraryOpponent
from tests.access.row import MASTER, OWNER, Row
from tests.support.raiders import GREED, RaiderTable, enchanted


def asked(table):
    return [enchantments.ask(table.master, enchanted(table)), table.tamsin]


def in_the_library(table):
    values = {"name": "Grimwyrm", "vitality": "9", "traits": {"enchantment": GREED}}
    return [LibraryOpponent.objects.create(campaign=table.campaign, **values), "enchantment"]


ROWS = [
    Row("lightraiders:take_units", MASTER, table=RaiderTable),
    Row("lightraiders:lower_score", MASTER, lambda t: [t.tamsin, "GO"], table=RaiderTable),
    Row("lightraiders:ask_to_resist", MASTER, lambda t: [enchanted(t)], {}, RaiderTable),
    Row("lightraiders:recite_against", OWNER, asked, {}, RaiderTable),
    Row("library_trait", MASTER, in_the_library, table=RaiderTable),
]
