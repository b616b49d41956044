import gzip
import json
import re

import pytest
from django.urls import resolve

from tests.server.keep_database import DATABASES
from tests.server.support import Visitor, query, success
from tests.support.remote import Events
from tests.support.server import Server, starledger

pytestmark = pytest.mark.sqlite
OURS = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT LIKE 'django%'"
# Made by that commit's own server: its demo, the cookies of three people who had signed in, and its addresses.
RELEASED = DATABASES / "8363f84"
PARAMETER = re.compile("<.*?>")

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
    assert query(live, "SELECT count(*) FROM search_characters WHERE search_characters MATCH 'kaylia'") == [1]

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


def test_those_who_signed_in_before_an_upgrade_are_still_signed_in(tmp_path):
    kept, live = json.loads((RELEASED / "signed-in.json").read_bytes()), tmp_path / "starledger.sqlite3"
    live.write_bytes(gzip.decompress((RELEASED / "starledger.sqlite3.gz").read_bytes()))
    (tmp_path / "secret-key").write_text(kept["secret_key"])
    # They were made to last a year, and this test must last longer.
    query(live, "UPDATE django_session SET expire_date = '2999-01-01 00:00:00'")

    with Server(tmp_path, STARLEDGER_URL="") as server:
        for who in "Solar Blades, Kaylia", "Solar Blades, Overlord", "Lightraiders, Adventure Master":
            person = kept["people"][who]
            visitor = Visitor(base_url=server.loopback, cookies=person["cookies"])
            page = visitor.get(person["page"])
            assert (page.status_code, page.url.path) == (200, person["page"])
            say = re.match(r"/c/\w+/", person["page"])[0] + "say/"
            with visitor.stream("GET", re.search(r'data-stream="([^"]+)"', page.text)[1]) as stream:
                events = Events(stream)
                visitor.submit(page.url, to=say, text=f"Here again: {who}")
                events.until(f"Here again: {who}")
        assert Visitor(base_url=server.loopback).get(person["page"]).url.path == "/sign-in/"
    assert "Campaigns checked: 2" in success(starledger(tmp_path, "audit"))


def test_every_earlier_address_still_leads_somewhere():
    patterns = (RELEASED / "addresses.txt").read_text().split()
    assert patterns
    for pattern in patterns:
        found = resolve(PARAMETER.sub("0123456789abcdef", pattern))
        # If `notes/new/` were gone, `notes/<key>/` would still match it.
        assert PARAMETER.sub("*", f"/{found.route}") == PARAMETER.sub("*", pattern)
