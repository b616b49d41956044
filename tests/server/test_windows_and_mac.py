"""What Windows and macOS need, as far as it shows on Linux. check_wine.py runs Windows' own Python."""

import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from django.db import connection

from starledger.backups.sqlite import read_only_uri
from tests.server.connections import overfill, reset_connections
from tests.server.support import heard, query, roll
from tests.support.remote import Remote, session_cookie
from tests.support.server import Server

pytestmark = pytest.mark.sqlite
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="imitates Windows on Linux")


@linux_only
def test_without_uvloop_play_goes_on_through_resets_and_too_many_connections(table, copy_data):
    cookies = session_cookie(table.ana), session_cookie(table.ben)
    server = Server(copy_data())
    server.command[1] = Path(__file__).with_name("windows_like_main.py")
    ana, ben = (Remote(server, cookie) for cookie in cookies)
    with server, ben.listen(table.url("stream")) as events:
        rolled = [roll(ana, table)]
        assert set(re.findall(r"TCP_NODELAY (\w+)", server.output)) == {"True"}
        reset_connections(server)
        rolled.append(roll(ana, table))
        overfill(server, meanwhile=lambda: rolled.append(roll(ana, table)))
        rolled.append(roll(Remote(server, cookies[0]), table))
        assert heard(events, 4) == rolled
    assert server.output.count("Starledger is full") == 1
    assert "Traceback" not in server.output


@linux_only
def test_sqlite_opens_a_backup_on_a_network_share(tmp_path):
    file = tmp_path / "Zoë's 100% #1.sqlite3"
    query(file, "CREATE TABLE kept AS SELECT 7")
    # Linux reads //tmp/folder as /tmp/folder. To Windows, that is a folder shared by the computer `tmp`.
    on_a_share = PureWindowsPath(f"/{file}")
    assert on_a_share.drive.startswith("\\\\")
    with closing(sqlite3.connect(read_only_uri(on_a_share), uri=True)) as database:
        assert database.execute("SELECT * FROM kept").fetchall() == [(7,)]


def test_sqlite_is_told_to_empty_a_macs_drive_cache(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
