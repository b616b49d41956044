"""Keeps this version's demo database for later versions to open: `python -m tests.server.keep_database`.

Run it once for each release, and never change the file of an earlier one.
"""

import gzip
import tempfile
import tomllib
from pathlib import Path

from tests.server.support import query, success
from tests.support.server import ROOT, Server, starledger

DATABASES = Path(__file__).with_name("databases")

if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with Server(folder, "--demo"):
            query(folder / "demo/starledger.sqlite3", "DELETE FROM campaign_oneuselink")
            success(starledger(folder / "demo", "backup", folder / "kept"))
        DATABASES.mkdir(exist_ok=True)
        (DATABASES / f"{version}.sqlite3.gz").write_bytes(gzip.compress((folder / "kept").read_bytes(), mtime=0))
