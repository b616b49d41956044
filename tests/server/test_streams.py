"""The server's side of the live feed."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection

from campaign.feed.models import Entry
from campaign.live.events import BATCH, Viewer
from campaign.live.hub import MAX_UNSENT_BYTES, Listener
from campaign.live.models import Connection
from campaign.seats import services as seats
from starledger.server.thread_pools import POOL_SIZES
from tests.server.support import Visitor, heard, roll
from tests.support.cast import Table
from tests.support.remote import Remote
from tests.support.server import wait_until


def say(remote, table, text):
    assert remote.act(table.url("type_line"), text=text).is_success


def assert_ends_without(events, text):
    with pytest.raises(EOFError):
        events.until(text)


def test_a_crowd_rolling_at_once_reaches_every_screen_once_and_in_order(table, server):
    remotes = [Remote(server, table.master) for _ in range(50)]
    with ExitStack() as stack, ThreadPoolExecutor(len(remotes)) as crowd:
        screens = [stack.enter_context(Remote(server, s).listen(table.url("stream"))) for s in (table.ana, table.ben)]
        acknowledged = list(crowd.map(lambda remote: roll(remote, table), remotes * 2))
        stored = list(Entry.objects.filter(kind="roll").order_by("id").values_list("key", flat=True))
        assert sorted(stored) == sorted(acknowledged)
        assert [heard(events, 100) for events in screens] == [stored, stored]


def test_across_a_restart_each_entry_comes_once_and_in_order(table, server):
    ana, ben = Remote(server, table.ana), Remote(server, table.ben)
    with ben.listen(table.url("stream")) as events:
        rolled = [roll(ana, table)]
        received = heard(events, 1)
    rolled += [roll(ana, table) for _ in range(3)]
    server.kill()
    rolled += [table.test().key for _ in range(BATCH)]
    server.start()
    with ben.listen(table.url("stream"), after=received[-1]) as events:
        rolled += [roll(ana, table) for _ in range(3)]
        say(ana, table, "That is all")
        received += [entry["key"] for entry in events.until("That is all")[:-1]]
    assert received == rolled


def test_a_cursor_that_is_unknown_or_secret_gets_the_same_answer(table, server):
    secret = table.test(seat=table.master, audience="private")
    ben = Remote(server, table.ben)
    answers = [ben.get(table.url("stream"), params={"after": key}).text for key in (secret.key, "0" * 16)]
    assert answers == ["event: restart\ndata: null\n\n"] * 2


def test_hidden_entries_leave_no_byte_live_or_in_catching_up(table, server):
    ana, master, start = Remote(server, table.ana), Remote(server, table.master), table.test().key
    ben = Remote(server, table.ben)
    with ben.listen(table.url("stream")) as live:
        hidden = [roll(who, table, audience=audience) for who in (ana, master) for audience in ("private", "blind")]
        say(master, table, "/w Ana The Void Demon stirs")
        say(master, table, "In the open")
        assert len(live.until("In the open")) == 1
    with ben.listen(table.url("stream"), after=start) as late:
        assert len(late.until("In the open")) == 1
    for received in live.received, late.received:
        assert not any(trace in received for trace in [*hidden, "Void Demon"])
        assert received.count("event: entry") == 1


def test_signing_out_ends_that_devices_stream_alone(table, server):
    phone, laptop = Remote(server, table.ana), Remote(server, table.ana)
    with phone.listen(table.url("stream")) as ended, laptop.listen(table.url("stream")) as going_on:
        phone.act("/sign-out/")
        say(laptop, table, "Afterwards")
        assert_ends_without(ended, "Afterwards")
        going_on.until("Afterwards")


def test_a_stream_does_not_outlive_its_session(table, server):
    with Remote(server, table.ana).listen(table.url("stream")) as events:
        Session.objects.all().delete()
        assert_ends_without(events, "anything")


def test_removal_ends_the_stream_before_the_next_entry(table, server):
    master, ben = Remote(server, table.master), Remote(server, table.ben)
    with ben.listen(table.url("stream")) as events:
        assert master.act(table.url("remove_player", table.ben)).is_success
        say(master, table, "Afterwards")
        assert_ends_without(events, "Afterwards")
    assert ben.get(table.url("stream")).status_code == 404


def test_a_hand_over_ends_the_old_devices_stream(table, server):
    with Remote(server, table.ben).listen(table.url("stream")) as events:
        Visitor().submit(server.loopback + seats.make_seat_link(table.master, table.ben))
        say(Remote(server, table.master), table, "Afterwards")
        assert_ends_without(events, "Afterwards")


def test_streams_past_the_limit_are_refused_until_one_closes(table, server):
    ana, url = Remote(server, table.ana), table.url("stream")
    with ExitStack() as stack:
        for _ in range(settings.STREAMS_PER_SEAT - 1):
            stack.enter_context(ana.listen(url))
        with ana.listen(url):
            with ana.stream("GET", url) as refused:
                assert refused.status_code == 429
                assert b"live pages open" in refused.read()
            stack.enter_context(Remote(server, table.ben).listen(url))
        wait_until(lambda: ana.get(url, params={"check": ""}).status_code == 204)
    wait_until(lambda: not Connection.objects.exists())


def database_connections(process):
    if connection.vendor == "sqlite":
        return sum(file.path.endswith(".sqlite3") for file in process.open_files())
    return sum(each.raddr[1:] == (int(connection.settings_dict["PORT"] or 5432),) for each in process.net_connections())


def test_idle_streams_hold_no_thread_and_no_database_connection(table, server):
    process, tables = psutil.Process(server.process.pid), [table, Table(), Table()]
    remotes = [(Remote(server, seat), each) for each in tables for seat in (each.ana, each.ben)]
    with ExitStack() as stack:
        counts = []
        for tabs in 1, 25:
            for remote, each in remotes * tabs:
                stack.enter_context(remote.listen(each.url("stream")))
            counts.append((process.num_threads(), database_connections(process)))
        assert Connection.objects.count() == 156
    # 150 more streams may at most have started the threads that were not yet in use.
    assert all(before > 0 and after <= before + POOL_SIZES["streams"] for before, after in zip(*counts, strict=True))


def test_a_listener_that_never_reads_is_dropped_instead_of_filling_memory():
    listener = Listener(Viewer("key", None, 0))
    for _ in range(30):
        listener.push(b"x" * (MAX_UNSENT_BYTES // 10))
    assert (listener.ended, len(listener.unsent)) == (True, 0)
