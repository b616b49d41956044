"""An evening on Windows' Python under wine. It needs downloads, so only bin/check-wine names this file."""

import os
import shutil
import subprocess
from pathlib import Path

import platformdirs
import pytest

from tests.server.connections import overfill, reset_connections
from tests.server.support import heard, refusal, roll, roll_keys, success
from tests.server.wine import Wine, WineServer
from tests.support.remote import Remote, session_cookie

VERSIONS = """\
import sqlite3, sys
from importlib.metadata import version
print("Python", sys.version.split()[0], "on", sys.platform, "with SQLite", sqlite3.sqlite_version)
print("Django", version("django"), "and uvicorn", version("uvicorn"))
"""


@pytest.fixture
def wine():
    if missing := [program for program in ("wine", "wineserver", "micromamba") if not shutil.which(program)]:
        pytest.fail(f"This check needs {', '.join(missing)} on the PATH.", pytrace=False)
    scratch = Path(os.environ.get("WINE_SCRATCH") or platformdirs.user_cache_dir("starledger-wine")).resolve()
    scratch.mkdir(parents=True, exist_ok=True)
    with Wine(scratch) as wine:
        print(subprocess.run(["wine", "--version"], capture_output=True, text=True).stdout, end="")
        print(success(wine.run("-c", VERSIONS)))
        yield wine


def test_an_evening_on_windows(wine, table, copy_data, tmp_path):
    cookies = session_cookie(table.ana), session_cookie(table.ben)
    folder = copy_data().rename(tmp_path / "Zoë's data")
    (tmp_path / "share").mkdir()
    backup = str(wine.share(tmp_path / "share") / "Été 1.sqlite3")
    server = WineServer(wine, folder)
    ana, ben = (Remote(server, cookie) for cookie in cookies)
    with server, ben.listen(table.url("stream")) as events:
        assert "Kaylia" in ana.get(table.url("table")).raise_for_status().text
        rolled = [roll(ana, table)]
        reset_connections(server)
        rolled.append(roll(ana, table))
        overfill(server, meanwhile=lambda: rolled.append(roll(ana, table)))
        success(wine.starledger(folder, "backup", backup))
        too_late = roll(ana, table)
        assert heard(events, 4) == [*rolled, too_late]
        assert "Stop it first" in refusal(wine.starledger(folder, "restore", backup))
    success(wine.starledger(folder, "restore", backup))
    success(wine.starledger(folder, "audit"))
    with server:
        rolled.append(roll(Remote(server, cookies[0]), table))
    assert roll_keys(folder / "starledger.sqlite3") == rolled
    assert "Traceback" not in server.output, server.output
