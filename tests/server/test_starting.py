import os
import re
import signal
import socket
import stat
from contextlib import ExitStack

import pytest
from django.core.exceptions import ImproperlyConfigured

from starledger.server import data_folder
from starledger.server.environment import public_origin
from tests.server.support import Visitor, demo_links, query, refusal, success
from tests.support.remote import Remote, session_cookie
from tests.support.server import Server, free_port, starledger

pytestmark = pytest.mark.sqlite
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and file modes")


def test_the_first_start_keeps_its_data_to_itself_and_prints_a_link_that_makes_the_owner_once(tmp_path):
    tmp_path.chmod(0o755)
    owner = {"name": "Olga", "username": "olga", "password": "a long way to Vega"}
    with Server(tmp_path, STARLEDGER_URL="") as server:
        link = re.search(r"http\S+/link/\S+", server.output)[0]
        assert "Only this computer can reach it" in server.output
        assert Visitor().get(server.loopback).url.path == "/sign-in/"
        assert Visitor().submit(link, **owner).url.path == "/new/"
        assert Visitor().get(link).status_code == 404
        assert "Stop it first" in refusal(starledger(tmp_path, "serve", "--port", free_port()))
    if os.name == "posix":
        assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o700
        for name in "secret-key", "starledger.sqlite3":
            assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600
    with server:
        assert "/link/" not in server.output
        recovery = success(starledger(tmp_path, "signin", "Olga")).strip()
        visitor = Visitor()
        visitor.submit(recovery)
        assert visitor.get(f"{server.loopback}/accounts/").url.path == "/accounts/"
        assert "Accounts: olga" in refusal(starledger(tmp_path, "signin", "nobody"))


def test_the_demo_is_filled_once_apart_from_real_data_and_prints_fresh_links(tmp_path):
    unused = f"postgres://nobody@127.0.0.1:{free_port()}/none"
    with Server(tmp_path, "--demo", STARLEDGER_URL="", DATABASE_URL=unused) as server:
        first = demo_links(server.output)
    with server:
        links = demo_links(server.output)
        assert Visitor().get(first["Solar Blades, Kaylia"]).status_code == 404
        assert "/characters/" in Visitor().submit(links["Solar Blades, Kaylia"]).url.path
        assert "Brakka" in Visitor().submit(links["Solar Blades, Table screen"]).text
        for master in "Solar Blades, Overlord", "Lightraiders, Adventure Master":
            assert Visitor().submit(links[master]).url.path.endswith("/table/")
    assert not (tmp_path / "starledger.sqlite3").exists()
    assert query(tmp_path / "demo/starledger.sqlite3", "SELECT count(*) FROM campaign_campaign") == [2]


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken" in refusal(starledger(tmp_path, "serve", "--port", port))


@posix_only
def test_ctrl_c_ends_open_streams_properly_and_leaves_one_whole_file(table, copy_data):
    ana = session_cookie(table.ana)
    with Server(copy_data()) as server, ExitStack() as stack:
        streams = [stack.enter_context(Remote(server, ana).listen(table.url("stream"))) for _ in range(5)]
        server.process.send_signal(signal.SIGINT)
        for events in streams:
            # A stream that was cut off by the deadline would raise a protocol error instead.
            with pytest.raises(EOFError):
                events.next("entry")
        assert server.process.wait(30) == 0
    assert "Traceback" not in server.output
    log = server.data_dir / "starledger.sqlite3-wal"
    assert not log.exists() or log.stat().st_size == 0


@posix_only
def test_a_folder_that_everyone_shares_is_refused_and_left_as_it_is(tmp_path):
    tmp_path.chmod(0o1777)
    assert "a folder of its own" in refusal(starledger(tmp_path, "audit"))
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o1777


@posix_only
def test_root_does_not_leave_its_files_among_another_users(tmp_path, monkeypatch):
    data_folder.secret_key(tmp_path)
    if os.geteuid() == 0:
        os.chown(tmp_path / "secret-key", 1, 1)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    with pytest.raises(ImproperlyConfigured, match="not as root"):
        data_folder.secret_key(tmp_path)


def test_an_empty_secret_key_is_named(tmp_path):
    (tmp_path / "secret-key").touch()
    assert "secret-key is empty" in refusal(starledger(tmp_path, "serve", "--port", free_port()))


def test_a_data_folder_that_cannot_be_written_to_is_named(tmp_path):
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "data"
    assert f"{folder} cannot be written to" in refusal(starledger(folder, "serve", "--port", free_port()))


@pytest.mark.parametrize(
    ("command", "environment", "message"),
    [
        ("serve --workers 2", {}, "SQLite allows only one worker"),
        ("serve --workers 0", {}, "--workers must be from 1"),
        ("serve --port 70000", {}, "Port 70000 cannot be used"),
        ("audit", {}, "There is no Starledger data"),
        ("backup nowhere/file", {}, "not a folder that this user can write to"),
        ("move_to_postgres", {}, "Set DATABASE_URL"),
        ("sevre", {}, "Did you mean serve?"),
        ("audit", {"STARLEDGER_URL": "games.example.org"}, "STARLEDGER_URL must look like"),
        ("audit", {"STARLEDGER_URL": "https://example.org/games"}, "with no path"),
        ("audit", {"STARLEDGER_URL": "https://example.org:port"}, "STARLEDGER_URL must look like"),
        ("audit", {"STARLEDGER_URL": "https://[::1"}, "STARLEDGER_URL must look like"),
        ("audit", {"DATABASE_URL": "postgres://olga:a/b@127.0.0.1/games"}, "write / as %2F"),
        ("audit", {"STARLEDGER_STREAMS_PER_SEAT": "many"}, "must be a whole number"),
        ("audit", {"DATABASE_URL": "mysql://127.0.0.1/games"}, "DATABASE_URL must look like"),
    ],
)
def test_a_command_that_cannot_work_says_why(tmp_path, command, environment, message):
    assert message in refusal(starledger(tmp_path, *command.split(), **environment))


def test_a_database_that_is_down_is_named_without_its_password(tmp_path):
    said = refusal(starledger(tmp_path, "audit", DATABASE_URL=f"postgres://olga:hunter2@127.0.0.1:{free_port()}/games"))
    assert "The database is not answering" in said
    assert "hunter2" not in said


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("https://Games.Example.org/", "https://games.example.org"),
        ("https://games.example.org:443", "https://games.example.org"),
        ("http://[::1]:80", "http://[::1]"),
        ("http://games.example.org:8080", "http://games.example.org:8080"),
    ],
)
def test_the_public_address_is_read_as_a_browser_would_send_it(given, origin):
    assert public_origin(given) == origin
