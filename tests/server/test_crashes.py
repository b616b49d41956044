"""What was acknowledged is there once, whatever happens to the server."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
from django.db import connections

from campaign.feed.models import Entry
from campaign.models import Adventure
from characters.games.solar_blades.models import LevelUp
from characters.ledger.audit import audit
from rolls.models import Roll
from tests.server.support import attribute_test, query, roll, roll_keys, success
from tests.support.cast import now
from tests.support.remote import Remote, session_cookie
from tests.support.server import Server, starledger, wait_until

KILLS = 5
MOST_ACTS = 2000
MOST_ADVENTURES = 60


class Player:
    """Sends each tap again until it is answered, as someone would whose phone lost the reply."""

    def __init__(self, server, table, seat, stop):
        self.remote, self.table, self.stop = Remote(server, seat), table, stop
        self.taps, self.rolls, self.closed, self.levels = itertools.count(), [], [], []

    def act(self, name, *args, **data):
        tap = str(next(self.taps))
        for _ in range(3000):
            try:
                response = self.remote.act(self.table.url(name, *args), tap, **data)
            except httpx.TransportError:
                time.sleep(0.05)
            else:
                assert response.status_code < 400, response.text
                return response
        raise AssertionError("the server never came back")

    def keep_rolling(self, hero):
        while len(self.rolls) < MOST_ACTS and not self.stop.is_set():
            self.rolls.append(self.act("solar_blades:test", hero, attribute="agility").headers["X-Card"])

    def keep_adventuring(self, hero):
        while len(self.closed) < MOST_ADVENTURES and not self.stop.is_set():
            self.act("start_session")
            session = self.table.campaign.running_session
            ticks = {f"played_{hero.key}": "on"}
            self.act("close", session.adventure, title="Salvage", state="complete", session=session.key, **ticks)
            self.closed.append(session.adventure_id)
            if (hero := now(hero)).level_is_due:
                self.act("solar_blades:level_up", hero, level=hero.level + 1, chosen="physique")
                self.levels.append(hero.level + 1)
        connections.close_all()


def test_killing_the_server_again_and_again_loses_and_doubles_nothing(table, server):
    stop = threading.Event()
    ana, ben, master = (Player(server, table, seat, stop) for seat in (table.ana, table.ben, table.master))
    with ThreadPoolExecutor(3) as threads:
        playing = [
            threads.submit(ana.keep_rolling, table.kaylia),
            threads.submit(ben.keep_rolling, table.brakka),
            threads.submit(master.keep_adventuring, table.kaylia),
        ]
        try:
            for _ in range(KILLS):
                wanted = min(len(master.closed) + 2, MOST_ADVENTURES)
                wait_until(lambda wanted=wanted: len(master.closed) >= wanted or playing[-1].done())
                server.kill()
                server.start()
        finally:
            stop.set()
        for each in playing:
            each.result()

    tests = Roll.objects.filter(kind="solar_test").values_list("entry__key", flat=True)
    assert sorted(tests) == sorted(ana.rolls + ben.rolls)
    assert not Entry.objects.filter(kind="roll", roll=None).exists()
    assert list(Adventure.objects.filter(state="complete").values_list("id", flat=True)) == master.closed
    assert list(LevelUp.objects.order_by("level").values_list("level", flat=True)) == master.levels
    kaylia = now(table.kaylia)
    assert (kaylia.adventures, kaylia.level) == (len(master.closed), master.levels[-1])
    assert audit(table.campaign) == []


@pytest.mark.sqlite
@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="limits the size of a running process's files")
def test_a_disk_with_no_room_refuses_rolls_plainly_and_play_goes_on_once_there_is(table, copy_data):
    cookie, due_for_renewal, folder = session_cookie(table.ana), session_cookie(table.ben), copy_data()
    # The limit would cut short any bytecode that the server caches.
    with Server(folder, PYTHONDONTWRITEBYTECODE="1") as server:
        ana, process = Remote(server, cookie), psutil.Process(server.process.pid)
        ana.get(table.url("table"))
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, ((folder / "starledger.sqlite3-wal").stat().st_size + 200_000, limits[1]))
        answers = [attribute_test(ana, table) for _ in range(30)]
        assert (answers[0].status_code, answers[-1].status_code) == (200, 503)
        assert "disk is full" in answers[-1].text
        assert ana.get(table.url("table")).status_code == 200
        process.rlimit(psutil.RLIMIT_FSIZE, (100_000, limits[1]))
        assert Remote(server, due_for_renewal).get(table.url("table")).status_code == 200
        process.rlimit(psutil.RLIMIT_FSIZE, limits)
        acknowledged = [each.headers["X-Card"] for each in answers if each.is_success] + [roll(ana, table)]
    assert "disk is full" in server.output
    assert "Traceback" not in server.output
    assert roll_keys(folder / "starledger.sqlite3") == acknowledged
    assert query(folder / "starledger.sqlite3", "PRAGMA integrity_check") == ["ok"]
    success(starledger(folder, "audit"))
