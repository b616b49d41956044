"""For the tests of long lists."""

import re
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext

MOST_BYTES = 150_000


def queries_for(table, seat, name, *args):
    # The first visit also records that the seat was seen.
    table.read(seat, name, *args)
    with CaptureQueriesContext(connection) as made:
        table.read(seat, name, *args)
    return len(made)


def every_page(table, seat, name, query=""):
    """The text of each page that the pagers' links lead to."""
    waiting, seen = [query], set()
    while waiting:
        query = waiting.pop()
        if (parameters := frozenset(query.split("&"))) not in seen:
            seen.add(parameters)
            text = table.client(seat).get(f"{table.url(name)}?{query}").text
            waiting += map(unescape, re.findall(r'href="\?([^"#]+)', text))
            yield text
