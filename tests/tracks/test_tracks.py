import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.exceptions import Refused
from campaign.feed.audiences import entries_for
from campaign.feed.undo import InTheWay, undo
from characters.tracks import services
from characters.tracks.models import MOST_TRACKS
from starledger.recap.recap_text import markdown
from starledger.recap.recaps import Recap
from tests.support.cast import now
from tests.transfer.support import exported, imported, importer


def put(table, name="Alarm", steps=3, markers=None, *, is_open=False):
    return services.put(table.master, name, steps, markers, is_open=is_open).track_change.track


def move(table, track, *steps, marker=1):
    return [services.move(table.master, track, marker, by) for by in steps]


def places(track):
    return [each["step"] for each in now(track).markers]


def test_a_track_is_secret_until_revealed_and_its_past_stays_so(table):
    table.start()
    known = entries_for(table.ana).count()
    table.post(table.master, "new_track", name="Zebulon", steps=2)
    track = table.campaign.tracks.get()
    first, _ = move(table, track, 1, 1)
    undo(table.master, undo(table.master, first))
    assert entries_for(table.ana).count() == known
    assert "Zebulon" in table.read(table.master, "table")
    assert "Zebulon" not in table.read(table.ana, "table") + table.read(table.ana, "sheet", table.kaylia)
    assert "Zebulon" not in markdown(Recap(table.master, table.campaign.running_session))

    services.edit(table.master, track, name="Alarm", steps=4)
    services.reveal(table.master, track)
    undo(table.master, first)
    news = entries_for(table.ana).order_by("id")[known:]
    assert [(each.kind, each.text) for each in news] == [("track", "Revealed Alarm: at 2 of 4."), ("signal", "")]
    sheet = table.read(table.ana, "sheet", table.kaylia)
    assert "<b>1</b> of 4" in sheet and "Zebulon" not in sheet and "Move Alarm" not in sheet


def test_a_sheet_asks_for_tracks_only_while_one_is_open(table):
    put(table)
    services.remove(table.master, put(table, is_open=True))
    with CaptureQueriesContext(connection) as queries:
        table.read(table.ana, "sheet", table.kaylia)
    assert not [each for each in queries if 'FROM "tracks_' in each["sql"]]


def test_undo_replays_moves_against_the_ends_as_they_would_have_been(table):
    track = put(table, steps=2)
    longer = services.edit(table.master, track, steps=5)
    move(table, track, 1, 1, 1, 1, -1)
    undone = undo(table.master, longer)
    assert places(track) == [1]
    undo(table.master, undone)
    shorter = services.edit(table.master, track, steps=2)
    assert places(track) == [2]
    undo(table.master, shorter)
    assert places(track) == [3]


def test_what_a_later_move_needs_cannot_be_undone(table):
    track = put(table, markers={1: "Crew"})
    joined = services.edit(table.master, track, markers={2: "Patrol"})
    [moved] = move(table, track, 1, marker=2)
    with pytest.raises(InTheWay) as refusal:
        undo(table.master, joined)
    assert refusal.value.entry == moved and places(track) == [0, 1]


def test_a_retry_moves_once_and_a_stale_form_changes_only_what_was_typed(table):
    track = put(table)
    for _ in range(2):
        table.post(table.master, "move_track", track, tap="one", marker=1, by=1)
    services.edit(table.master, track, steps=9)
    shown = {"initial-name": "Alarm", "initial-steps": 3}
    table.post(table.master, "edit_track", track, name="Siren", steps=3, **shown)
    assert (now(track).name, now(track).steps, places(track)) == ("Siren", 9, [1])


def test_moves_share_cards_and_the_end_is_noticed(table):
    table.start()
    track = put(table, steps=8, is_open=True)
    assert [each.quiet for each in move(table, track, *[1] * 8)] == [False, True, True, True, True, False, True, False]
    with pytest.raises(Refused, match="at the end already"):
        move(table, track, 1)
    assert "Alarm reached the end." in markdown(Recap(table.ana, table.campaign.running_session))


def test_undo_cannot_overfill_the_table(table):
    removal = services.remove(table.master, put(table))
    for _ in range(MOST_TRACKS):
        put(table)
    for attempt in (lambda: put(table), lambda: undo(table.master, removal)):
        with pytest.raises(Refused, match="room for 4"):
            attempt()


def test_tracks_travel_with_their_campaign(table):
    undo(table.master, services.put(table.master, "Mistake", 4))
    move(table, put(table, markers={1: "Crew", 3: "Patrol"}), 1, 1, marker=3)
    copy = imported(exported(table.campaign), importer())
    assert places(copy.tracks.get(is_on_table=True, is_open=False)) == [0, 2]


def test_search_and_the_recap_keep_a_secret_track(table):
    table.start()
    session = table.campaign.sessions.get()
    doom = services.put(table.master, "Zzyzx doom", 2, {1: "Zzyzx patrol"}).track_change.track
    for _ in range(2):
        services.move(table.master, doom, 1, 1)
    assert "Zzyzx doom" in table.read(table.master, "table")
    assert "Zzyzx" not in table.client(table.ana).get(table.url("search"), {"q": "doom"}).text
    assert "Zzyzx" not in table.read(table.ana, "session", session)


def test_the_recap_tells_of_an_end_only_while_it_is_reached(table):
    session, track = table.start(), put(table, steps=2, is_open=True)
    first, _ = move(table, track, 1, 1)
    undone = undo(table.master, first)
    assert "reached the end" not in markdown(Recap(table.ana, now(session)))
    undo(table.master, undone)
    move(table, track, -1)
    assert "Alarm reached the end." in markdown(Recap(table.ana, now(session)))
