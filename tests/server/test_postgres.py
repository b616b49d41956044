"""A SQLite server moves to a cluster of the tests' own, and goes on there with several processes."""

import json
from contextlib import ExitStack

import psutil
import pytest

from campaign.seats.models import Seat
from tests.server.support import attribute_test, heard, refusal, roll, success
from tests.support.remote import Remote, session_cookie
from tests.support.server import Server, starledger, wait_until

pytestmark = pytest.mark.sqlite


@pytest.fixture
def cookies(table):
    return {seat: session_cookie(seat) for seat in (table.master, table.ana, table.ben)}


@pytest.fixture(scope="session")
def migrated(cluster, tmp_path_factory):
    """The name of a database with empty tables, to be copied. The demo's test moves into one with none."""
    url = cluster.new_database()
    success(starledger(tmp_path_factory.mktemp("migrating"), "migrate", DATABASE_URL=url))
    return url.rpartition("/")[2]


@pytest.fixture
def moved(cluster, migrated, cookies, copy_data):
    """Makes servers on the moved data. Those who were signed in on SQLite still are."""
    # Making the cast counted towards this minute's limit.
    Seat.objects.update(acts_made=0)
    folder, url = copy_data(), cluster.new_database(migrated)
    success(starledger(folder, "move_to_postgres", DATABASE_URL=url))
    return lambda *arguments, **environment: Server(folder, *arguments, DATABASE_URL=url, **environment)


def everything(folder, **environment):
    generated = ["--exclude=contenttypes", "--exclude=auth"]
    rows = json.loads(success(starledger(folder, "dumpdata", *generated, **environment)))
    return {(row["model"], row["pk"]): row["fields"] for row in rows}


def test_the_whole_demo_moves_and_can_be_backed_up_and_restored_there(cluster, tmp_path, copy_data):
    folder, url, spare = copy_data("demo"), cluster.new_database(), cluster.new_database()
    with Server(tmp_path, "--demo"):
        pass
    before = everything(folder)
    success(starledger(folder, "move_to_postgres", DATABASE_URL=url))
    assert len(before) > 500
    assert everything(folder, DATABASE_URL=url) == before
    assert "has moved to PostgreSQL" in refusal(starledger(folder, "backup", tmp_path / "stale"))
    assert "has accounts in it already" in refusal(starledger(folder, "move_to_postgres", DATABASE_URL=url))

    success(starledger(folder, "backup", cluster.folder / "dump", DATABASE_URL=url))
    assert "pg_restore" in refusal(starledger(folder, "restore", cluster.folder / "dump", DATABASE_URL=url))
    (cluster.folder / "dump").chmod(0o644)
    cluster.run("pg_restore", "--no-owner", f"--dbname={spare}", "dump")
    assert everything(folder, DATABASE_URL=spare) == before
    success(starledger(folder, "audit", DATABASE_URL=spare))


def test_a_database_that_cannot_hold_every_name_is_refused(cluster, tmp_path):
    cluster.run(
        "createdb", f"--maintenance-db={cluster.url('postgres')}", "-E", "SQL_ASCII", "-T", "template0", "ascii"
    )
    assert "--encoding UTF8" in refusal(starledger(tmp_path, "migrate", DATABASE_URL=cluster.url("ascii")))


def workers_of(server):
    first = psutil.Process(server.process.pid)
    return [first, *(child for child in first.children() if "spawn_main" in " ".join(child.cmdline()))]


def served_by(server, worker, cookie):
    """A client whose kept-alive connection is held by that worker, as the others are paused while it connects."""
    others = [each for each in workers_of(server) if each != worker]
    remote = Remote(server, cookie)
    with ExitStack() as stack:
        for each in others:
            each.suspend()
            stack.callback(each.resume)
        assert remote.get("/healthz").status_code == 200
    return remote


def test_a_roll_on_one_worker_reaches_a_listener_on_another(table, cookies, moved):
    with moved("--workers", "2") as server:
        first, second = wait_until(lambda: len(workers := workers_of(server)) == 2 and workers)
        ben = served_by(server, second, cookies[table.ben])
        master = served_by(server, first, cookies[table.master])
        with ben.listen(table.url("stream")) as events:
            for _ in range(3):
                assert [roll(master, table)] == heard(events, 1)
            master.act(table.url("remove_player", table.ben))
            with pytest.raises(EOFError):
                events.next("entry")
        # The heartbeat would have delivered them too, but not without a beat of its own.
        assert events.received.count("event: beat") <= 2

        second.kill()
        wait_until(lambda: not second.is_running())
        replacement = wait_until(lambda: workers_of(server)[1:])[0]
        roll(served_by(server, replacement, cookies[table.ana]), table)
        server.kill()
        wait_until(lambda: not replacement.is_running() or replacement.status() == psutil.STATUS_ZOMBIE)


def test_limits_hold_across_servers(table, cookies, moved):
    limits = {"STARLEDGER_ACTIONS_PER_MINUTE": "4", "STARLEDGER_STREAMS_PER_SEAT": "1"}
    with moved(**limits) as one, moved(**limits) as other:
        here, there = Remote(one, cookies[table.ana]), Remote(other, cookies[table.ana])
        # Even if the minute turns half-way, one of the two minutes sees five or more.
        statuses = [attribute_test(remote, table).status_code for remote in [here, there] * 5]
        assert 4 <= statuses.count(200) <= 8
        assert set(statuses) == {200, 429}
        with here.listen(table.url("stream")), there.stream("GET", table.url("stream")) as second:
            assert second.status_code == 429


def test_an_open_stream_carries_on_after_the_database_restarts(cluster, table, cookies, moved):
    with moved() as one, moved() as other, Remote(other, cookies[table.ben]).listen(table.url("stream")) as events:
        ana = Remote(one, cookies[table.ana])
        assert [roll(ana, table)] == heard(events, 1)
        cluster.stop()
        try:
            refused = attribute_test(ana, table)
        finally:
            cluster.start()
        assert (refused.status_code, "not answering" in refused.text) == (503, True)
        for _ in range(3):
            assert [roll(ana, table)] == heard(events, 1)
        assert "The database is back" in other.output
    assert "Traceback" not in one.output + other.output
