from characters.companions.services import keeping
from tests.access.row import MASTER, OWNER, Row
from tests.companions.support import attack_of, companion_of
from tests.support.raiders import RaiderTable


def rivet(table):
    table.opponent()
    return [companion_of(table, table.kaylia)]


def dismissed(table):
    keeping.set_serving(table.master, companion := companion_of(table, table.kaylia), False)
    return [companion]


ROWS = [
    Row("add_companion", OWNER, lambda t: [t.kaylia]),
    Row("companion_from_library", MASTER, lambda t: [t.kaylia]),
    Row("companion", OWNER, rivet),
    Row("companion", OWNER, lambda t: [companion_of(t, t.tamsin)], table=RaiderTable),
    Row("edit_companion", OWNER, rivet),
    Row("dismiss_companion", OWNER, rivet, {}),
    Row("bring_companion_back", OWNER, dismissed, {}),
    Row("pass_companion_on", MASTER, rivet),
    Row("companion_test", OWNER, rivet, {}),
    Row("companion_attack", OWNER, lambda t: [attack_of(*rivet(t))], {}),
]
