"""The steps of a random history that change tracks. These are short, so that moves meet their ends."""

from characters.tracks import services
from characters.tracks.models import MOST_TRACKS
from tests.support.history import Skip, may_be_idle, weighted


def put_track(random, history):
    if len(history.numbers_of("put_track")) == MOST_TRACKS:
        raise Skip
    name, is_open = f"Track {len(history.steps)}", random.random() < 0.5
    return lambda run: services.put(run.master, name, 2, {1: "Crew", 2: "Patrol"}, is_open=is_open)


def on_a_track(history, service, **values):
    number = history.earlier("put_track")
    return may_be_idle(lambda run: service(run.master, run.entry_of(number).track_change.track, **values))


@weighted(2)
def move_marker(random, history):
    return on_a_track(history, services.move, number=random.choice([1, 1, 2]), by=random.choice([1, 1, -1]))


def change_track(random, history):
    edits = [{"steps": 2}, {"steps": 3}, {"markers": {2: ""}}, {"markers": {2: "Drone"}}]
    choices = [(services.reveal, {}), (services.remove, {}), *((services.edit, each) for each in edits)]
    service, values = random.choice(choices)
    return on_a_track(history, service, **values)


MOVES = [put_track, move_marker, change_track]
