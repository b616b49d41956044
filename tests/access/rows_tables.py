from tests.access.row import MASTER, Row
from tests.tables.support import ambush, make

ROWS = [
    Row("find_tables", MASTER, is_page=False),
    Row("new_random_table", MASTER),
    Row("random_table", MASTER, lambda t: [make(t)]),
    Row("edit_random_table", MASTER, lambda t: [make(t)]),
    Row("roll_table", MASTER, lambda t: [make(t)]),
    Row("bring_out_result", MASTER, lambda t: [ambush(t)], {"name": "Void Cultist"}),
    Row("give_result", MASTER, lambda t: [ambush(t)], {"name": "Star Chart"}),
]
