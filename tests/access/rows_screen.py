from starledger.screen import pairing
from tests.access.row import MASTER, PUBLIC, Row


def a_screen(table):
    return [table.campaign.screens.create()]


ROWS = [
    # To a browser that is not paired, these give a code and nothing else. tests/screen has one that is.
    Row("table_screen", PUBLIC),
    Row("screen_picture", PUBLIC, lambda table: ["0" * 32, "face"], is_page=False),
    Row("screen_stream", PUBLIC, is_page=False),
    Row("screen_link", PUBLIC, lambda table: [pairing.make_link(table.campaign).split("/")[-2]]),
    Row("screens", MASTER),
    Row("make_screen_link", MASTER, post={}),
    Row("cut_off_screen", MASTER, a_screen, post={}),
    Row("screen_invite", MASTER, a_screen, post={"shown": "yes"}),
]
