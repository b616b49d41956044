from tests.access.row import MASTER, OWNER, SEATED, Row
from tests.support.raiders import RaiderTable

SET_UP = ["pin_checks", "card_ratings", "weapon_damage", "type_grid", "use_house_grid"]

ROWS = [
    Row("favourites", OWNER, lambda table: [table.kaylia]),
    Row("close_last_time", SEATED, post={}),
    *(Row(f"lightraiders:{name}", MASTER, table=RaiderTable) for name in SET_UP),
]
