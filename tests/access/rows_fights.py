from rolls.dice_source import Throw
from rolls.services.rolling import roll_dice
from tests.access.row import MASTER, Row


def cultists(table):
    return [table.opponent("Cultist"), table.opponent("Cultist")][:1]


ROWS = [
    Row("table_attack", MASTER, lambda t: [t.opponent()]),
    Row("all_attack", MASTER, cultists),
    Row("apply_total", MASTER, lambda t: [roll_dice(t.ana, "2d6", Throw())]),
]
