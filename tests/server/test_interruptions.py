"""A kill or a full disk at an awkward moment needs nobody to clear up after it."""

import gzip
import json
import subprocess
import sys

import psutil
import pytest
from django.contrib.sessions.models import Session

from starledger.backups import atomic_files
from tests.server.keep_database import DATABASES
from tests.server.support import query, success
from tests.support.remote import Remote, session_cookie
from tests.support.server import ROOT, Server, environment_for, starledger

pytestmark = pytest.mark.sqlite
LIVE = "starledger.sqlite3"
TABLES = "from django.db import connection; print(connection.introspection.table_names())"


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    return {"DATABASE_URL": request.getfixturevalue("cluster").new_database()} if request.param == "postgresql" else {}


def interrupted(folder, *arguments, **database):
    command = [sys.executable, "-m", "tests.server.interrupted_migrations", *arguments]
    return subprocess.run(command, cwd=ROOT, env=environment_for(folder, **database), capture_output=True, text=True)


def released_database(folder):
    (folder / LIVE).write_bytes(gzip.decompress((DATABASES / "1.0.0.sqlite3.gz").read_bytes()))


def test_a_migration_is_not_committed_without_its_record(tmp_path, database):
    assert interrupted(tmp_path, "die_before_recording", "notes", "0001_initial", **database).returncode == 9
    tables = success(starledger(tmp_path, "shell", "-c", TABLES, **database))
    assert "campaign_entry" in tables and "notes_note" not in tables
    with Server(tmp_path, **database) as server:
        assert "become the server's owner" in server.output


def test_an_upgrade_that_is_killed_goes_on_at_the_next_start(tmp_path):
    released_database(tmp_path)
    success(starledger(tmp_path, "migrate", "sessions", "zero"))
    assert interrupted(tmp_path, "die_before_recording", "sessions", "0001_initial").returncode == 9
    assert "django_session" not in query(tmp_path / LIVE, "SELECT name FROM sqlite_master")
    with Server(tmp_path):
        assert "Campaigns checked: 2" in success(starledger(tmp_path, "audit"))


def test_any_migration_that_lost_its_record_is_recovered(tmp_path, database):
    released_database(tmp_path)
    released = query(tmp_path / LIVE, "SELECT app || '.' || name FROM django_migrations")
    output = success(interrupted(tmp_path / "empty", "lose_each_record", *released, **database))
    lost, recorded = map(str.split, output.splitlines())
    assert {"auth.0001_initial", "notes.0001_initial", "sessions.0001_initial"} <= set(lost)
    assert sorted(recorded) == sorted(released)


def test_a_start_recovers_a_lost_record_and_keeps_the_data(tmp_path):
    released_database(tmp_path)
    query(tmp_path / LIVE, "DELETE FROM django_migrations WHERE app = 'notes'")
    with Server(tmp_path):
        assert "Campaigns checked: 2" in success(starledger(tmp_path, "audit"))


def test_a_start_clears_abandoned_drafts_but_not_one_being_written(copy_data):
    data = copy_data()
    (data / "backups").mkdir()
    with atomic_files.written_whole(data / "backups" / "mine") as draft:
        draft.write_text("whole")
        for folder in data, data / "backups":
            (folder / ".partial-killed").mkdir()
            (folder / ".partial-killed" / LIVE).write_text("half")
        with Server(data):
            assert list(data.rglob(".partial-*")) == [draft.parent]
    assert (data / "backups" / "mine").read_text() == "whole"


def test_a_backup_clears_a_killed_ones_draft_and_nobody_elses(tmp_path):
    data, elsewhere = tmp_path / "data", tmp_path / "elsewhere"
    for folder in data, elsewhere / ".partial-killed", elsewhere / ".partial-download":
        folder.mkdir(parents=True)
    (elsewhere / ".partial-killed" / atomic_files.LOCK).touch()
    released_database(data)
    success(starledger(data, "backup", elsewhere / "backup"))
    assert {each.name for each in elsewhere.iterdir()} == {"backup", ".partial-download"}


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="limits the size of a running process's files")
def test_on_a_full_disk_a_renewal_waits_and_reading_and_exporting_work(table, copy_data):
    cookie, folder = session_cookie(table.master), copy_data()
    stored = f"SELECT session_data FROM django_session WHERE session_key = '{cookie}'"
    unrenewed = [Session.objects.get(pk=cookie).session_data]
    # The limit would cut short any bytecode that the server caches.
    with Server(folder, PYTHONDONTWRITEBYTECODE="1") as server:
        master, process = Remote(server, cookie), psutil.Process(server.process.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
        assert "Kaylia" in master.get(table.url("table")).text
        assert json.loads(master.get(table.url("export_campaign")).text)["rows"][0]["name"] == "Void Run"
        assert query(folder / LIVE, stored) == unrenewed
        assert "disk is full" in master.act("/account/", username="olga", password="seven moons of ash").text
        process.rlimit(psutil.RLIMIT_FSIZE, limits)
        master.get(table.url("table"))
        assert query(folder / LIVE, stored) != unrenewed
