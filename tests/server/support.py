import re
import sqlite3
from contextlib import closing

import httpx

from tests.support.server import PLAIN_HTTP


def refusal(result):
    """What a failed command said. It must be a plain message."""
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    return result.stderr


def success(result):
    assert result.returncode == 0, result.stderr
    return result.stdout


def query(file, sql):
    with closing(sqlite3.connect(file)) as database, database:
        return [row[0] for row in database.execute(sql)]


def roll_keys(file):
    return query(file, "SELECT key FROM campaign_entry WHERE kind = 'roll' ORDER BY id")


def attribute_test(remote, table, hero=None, tap="", **data):
    return remote.act(table.url("solar_blades:test", hero or table.kaylia), tap, attribute="physique", **data)


def roll(remote, table, hero=None, **data):
    """The key of an acknowledged roll."""
    response = attribute_test(remote, table, hero, **data)
    assert response.status_code == 200, response.text
    return response.headers["X-Card"]


def heard(events, count):
    return [events.next("entry")["key"] for _ in range(count)]


def demo_links(output):
    return dict(re.findall(r"^(\w[\w ]+, [\w ]+): (http\S+)$", output, re.MULTILINE))


class Visitor(httpx.Client):
    """A browser with no cookies yet, which fills in forms."""

    def __init__(self, **options):
        super().__init__(follow_redirects=True, timeout=30, **PLAIN_HTTP | options)

    def submit(self, url, to=None, **data):
        page = self.get(url)
        token = re.search(r'data-csrf="(\w+)"', page.text)[1]
        origin = f"{page.url.scheme}://{page.url.netloc.decode()}"
        return self.post(to or url, data=data | {"csrfmiddlewaretoken": token}, headers={"Origin": origin})
