from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaign.models import Campaign
from starledger.backups import sqlite, versions
from starledger.server import periodic_tasks
from tests.server.support import query, refusal, roll, roll_keys, success
from tests.support.remote import Remote, session_cookie
from tests.support.server import Server, free_port, starledger

pytestmark = pytest.mark.sqlite
LIVE = "starledger.sqlite3"
FROM_THE_FUTURE = "INSERT INTO django_migrations (app, name, applied) VALUES ('campaign', '9999_later', '2999-01-01')"


def test_a_backup_made_during_play_is_of_one_moment(table, server, tmp_path):
    ana, file = Remote(server, table.ana), tmp_path / "backup"
    before = roll(ana, table)
    with ThreadPoolExecutor(1) as thread:
        backing_up = thread.submit(starledger, settings.DATA_DIR, "backup", file)
        for _ in range(2000):
            roll(ana, table)
            ana.act(table.url("damage", table.kaylia), amount=1)
            ana.act(table.url("heal", table.kaylia), amount=1)
            if backing_up.done():
                break
    success(backing_up.result())
    saved = roll_keys(file)
    assert before in saved
    assert saved == roll_keys(settings.SQLITE_FILE)[: len(saved)]
    assert query(file, "SELECT count(*) FROM rolls_roll") == [len(saved)]
    success(starledger(tmp_path / "elsewhere", "restore", file))
    success(starledger(tmp_path / "elsewhere", "audit"))


def test_restoring_waits_for_the_server_to_stop_and_keeps_what_it_replaces(table, copy_data, tmp_path):
    first, cookie = table.test().key, session_cookie(table.ana)
    folder, file = copy_data(), tmp_path / "backup"
    success(starledger(folder, "backup", file))
    assert "exists already" in refusal(starledger(folder, "backup", file))
    with Server(folder) as server:
        second = roll(Remote(server, cookie), table)
        assert "Stop it first" in refusal(starledger(folder, "restore", file))
        # The second roll is now only in the write-ahead log.
        server.kill()
    success(starledger(folder, "restore", file))
    assert roll_keys(folder / LIVE) == [first]
    [kept] = folder.glob("backups/before-restore-*")
    assert roll_keys(kept) == [first, second]


def cut_short(file):
    file.write_bytes(file.read_bytes()[:100_000])


def scribbled_on(file):
    [page] = query(file, "SELECT rootpage FROM sqlite_master WHERE name = 'campaign_entry'")
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file.unlink(), "There is no file"),
        (lambda file: file.write_bytes(b""), "not a Starledger backup"),
        (lambda file: file.write_text('{"an": "export"}'), "not a Starledger backup"),
        (lambda file: query(file, "DELETE FROM django_migrations"), "not a Starledger backup"),
        (lambda file: query(file, "DELETE FROM campaign_seat"), "damaged"),
        (lambda file: query(file, FROM_THE_FUTURE), "newer version"),
        (cut_short, "damaged"),
        (scribbled_on, "damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(table, copy_data, tmp_path, spoil, message):
    folder, file = copy_data(), tmp_path / "backup"
    before = (folder / LIVE).read_bytes()
    file.write_bytes(before)
    spoil(file)
    assert message in refusal(starledger(folder, "restore", file))
    assert (folder / LIVE).read_bytes() == before


def test_a_ruined_database_says_so_and_can_be_restored_over(table, copy_data, tmp_path):
    folder, file = copy_data(), tmp_path / "backup"
    sqlite.copy(folder / LIVE, file)
    (folder / LIVE).write_bytes(b"ruined" * 1000)
    assert "`starledger restore`" in refusal(starledger(folder, "serve", "--port", free_port()))
    success(starledger(folder, "restore", file))
    success(starledger(folder, "audit"))
    assert next(folder.glob("backups/before-restore-*.sqlite3")).read_bytes() == b"ruined" * 1000


def test_a_database_from_a_newer_version_is_refused(table, copy_data):
    folder = copy_data()
    query(folder / LIVE, FROM_THE_FUTURE)
    for command in ["serve", "--port", free_port()], ["audit"], ["migrate"]:
        assert "newer version" in refusal(starledger(folder, *command))


def test_a_current_database_is_recognised_without_loading_the_migrations(db, monkeypatch):
    monkeypatch.delattr(versions, "MigrationLoader")
    assert versions.missing_from(versions.applied_in("default")) == set()


def test_a_backup_comes_before_a_migration_and_only_then(table, copy_data):
    folder = copy_data()
    query(folder / LIVE, "DELETE FROM django_migrations WHERE app = 'sessions'")
    query(folder / LIVE, "DROP TABLE django_session")
    assert "older version" in refusal(starledger(folder, "audit"))
    with Server(folder):
        success(starledger(folder, "migrate"))
    [made] = folder.glob("backups/before-migration-*")
    tables = "SELECT name FROM sqlite_master"
    assert set(query(folder / LIVE, tables)) - set(query(made, tables)) >= {"django_session"}
    assert query(made, "SELECT name FROM campaign_campaign") == ["Void Run"]


def test_an_upgrade_that_keeps_failing_does_not_prune_the_backup_from_before_it(table, settings, tmp_path):
    def kept_after(*starts):
        for applied in starts:
            sqlite.before_migration(applied)
        return [int(file.stem.rpartition("-")[2]) for file in sorted(tmp_path.glob("backups/*"))]

    settings.DATA_DIR = tmp_path
    assert kept_after(20, *[21] * 8) == [20, 21]
    assert kept_after(22, 23, 24, 25) == [21, 22, 23, 24, 25]


def test_an_empty_database_is_not_passed_off_as_a_backup(tmp_path):
    (tmp_path / LIVE).touch()
    assert "There is no Starledger data" in refusal(starledger(tmp_path, "backup", tmp_path / "backup"))
    assert not (tmp_path / "backup").exists()


def test_a_backup_that_cannot_be_read_is_not_called_damaged(tmp_path, monkeypatch):
    def forbid(*arguments):
        raise PermissionError

    (tmp_path / "backup").touch()
    monkeypatch.setattr(type(tmp_path), "open", forbid)
    with pytest.raises(PermissionError):
        sqlite.restore(tmp_path / "backup")


def test_one_backup_is_made_a_day_and_only_old_daily_ones_are_pruned(table, settings, tmp_path, monkeypatch):
    settings.DATA_DIR, start = tmp_path, timezone.now().replace(hour=1)
    sqlite.before_migration(1)
    for half_days in range(2 * (sqlite.KEEP_DAILY + 3)):
        monkeypatch.setattr(timezone, "now", lambda moment=start + timedelta(hours=12 * half_days): moment)
        sqlite.daily()
    days = sorted(file.name[6:16] for file in tmp_path.glob("backups/daily-*"))
    assert days == [f"{start + timedelta(day):%Y-%m-%d}" for day in range(3, sqlite.KEEP_DAILY + 3)]
    assert len(list(tmp_path.glob("backups/*"))) == sqlite.KEEP_DAILY + 1


def test_one_periodic_task_that_fails_does_not_stop_the_others(table, settings, tmp_path, caplog):
    settings.DATA_DIR = tmp_path / "missing"
    table.client(table.ana)
    Session.objects.update(expire_date=timezone.now())
    Campaign.objects.update(deleted_at=timezone.now() - timedelta(days=31))
    periodic_tasks.run_all(settings.PERIODIC_TASKS)
    assert "sqlite.daily failed" in caplog.text
    assert not Session.objects.exists()
    assert not Campaign.objects.exists()
