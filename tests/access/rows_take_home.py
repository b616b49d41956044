from tests.access.row import MASTER, SEATED, Row

ROWS = [
    Row("take_home", SEATED, is_page=False),
    Row("take_home_choice", MASTER),
    Row("take_home_table", MASTER, is_page=False),
    Row("take_home_player", MASTER, lambda table: [table.ana], is_page=False),
    Row("close_take_home", SEATED, post={}),
]
