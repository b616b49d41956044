from characters.tracks import services
from tests.access.row import MASTER, Row


def a_track(table):
    return [services.put(table.master, "Chase", 6, {1: "Crew", 2: "Patrol"}).track_change.track]


ROWS = [
    Row("new_track", MASTER),
    Row("edit_track", MASTER, a_track),
    Row("move_track", MASTER, a_track, post={"marker": 1, "by": 1}),
    Row("reveal_track", MASTER, a_track, post={}),
    Row("remove_track", MASTER, a_track, post={}),
]
