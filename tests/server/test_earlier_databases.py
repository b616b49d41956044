import gzip
import re

import pytest

from tests.server.keep_database import DATABASES
from tests.server.support import Visitor, query, success
from tests.support.server import Server, starledger

pytestmark = pytest.mark.sqlite
OURS = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT LIKE 'django%'"

# Version 2 says which Attribute was tested in a fact of its own.
ADDED_FACTS = dict.fromkeys(
    [("rolls_roll", "detail"), ("rolls_request", "detail")], "json_remove(detail, '$.attribute')"
)


@pytest.mark.parametrize("version", ["1.0.0"])
def test_a_database_from_an_earlier_version_opens_whole(version, tmp_path):
    kept, live = tmp_path / "kept", tmp_path / "starledger.sqlite3"
    kept.write_bytes(gzip.decompress((DATABASES / f"{version}.sqlite3.gz").read_bytes()))
    success(starledger(tmp_path, "restore", kept))
    success(starledger(tmp_path, "migrate"))

    # A migration that renames or rewrites something on purpose must account for it here.
    for table in query(kept, OURS):
        columns = query(kept, f"SELECT name FROM pragma_table_info('{table}')")
        named = (ADDED_FACTS.get((table, column), f"[{column}]") for column in columns)
        rows = f"SELECT json_array({', '.join(named)}) FROM {table}"
        assert set(query(kept, rows)) <= set(query(live, rows)), table
    assert "Campaigns checked: 2" in success(starledger(tmp_path, "audit"))

    with Server(tmp_path, STARLEDGER_URL="") as server:
        for username in "overlord", "adventure-master":
            master = Visitor(base_url=server.loopback)
            master.submit(success(starledger(tmp_path, "signin", username)).strip())
            table = master.get(re.search(r'href="(/c/\w+/)"', master.get("/?all").text)[1])
            pages = set(re.findall(r'href="(/c/[\w/-]+)"', table.text))
            assert any("/characters/" in path for path in pages)
            assert {master.get(path).status_code for path in pages} == {200}
            master.submit(table.url, to=str(table.url).replace("/table/", "/say/"), text="1d20 years later")
            assert "years later" in master.get(table.url).text
