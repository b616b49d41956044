"""Tries every address as a stranger, an outsider, another player, the owner and the game master."""

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver

from tests.access.row import PUBLIC, all_rows
from tests.support.cast import HTMX, BareTable, client_for

ROWS = all_rows()


def names_in(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from names_in(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix)
        else:
            yield f"{prefix}{pattern.name}"


def test_every_address_has_a_row():
    assert set(names_in(get_resolver().url_patterns)) == {row.name for row in ROWS}


def sends_to_sign_in(response):
    return (response.get("Location") or response.get("HX-Redirect", "")).startswith("/sign-in/?next=")


def attempt(client, url, data):
    """The response and the writes behind it, which are then rolled back."""
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = client.get(url) if data is None else client.post(url, data, headers=HTMX)
        transaction.set_rollback(True)
    statements = [query["sql"] for query in queries]
    changes = [sql for sql in statements if sql.startswith(("INSERT", "UPDATE", "DELETE"))]
    return response, [sql for sql in changes if "django_session" not in sql and "acts_made" not in sql]


@pytest.mark.parametrize("row", ROWS, ids=str)
def test_only_the_right_people_get_in(db, row):
    table = row.table()
    url, data = row.prepare(table)
    # The outsider is the game master of another campaign on the same server.
    outsider = BareTable(table.campaign.game_slug, "Elsewhere").master
    outsider.user.may_create_campaigns = False
    outsider.user.save()
    people = {"outsider": outsider, "other player": table.ben, "owner": table.ana, "master": table.master}
    clients = {"stranger": Client()} | {who: client_for(seat) for who, seat in people.items()}

    for who, client in clients.items():
        if who in row.allowed:
            response, _ = attempt(client, url, data)
            assert response.status_code in (200, 204, 302) and not sends_to_sign_in(response), (who, response.content)
            continue
        for sent in [data] if data is not None else [None, {}]:
            response, writes = attempt(client, url, sent)
            refused = sends_to_sign_in(response) if who == "stranger" else response.status_code in (403, 404, 405)
            assert refused and not writes, (who, response.status_code, writes)

    if row.allowed != PUBLIC and url.startswith("/c/") and url.count("/") > 4:
        # Nor does a key from this campaign open anything under another campaign's address.
        moved = url.replace(table.campaign.key, outsider.campaign.key)
        if any(len(part) == 16 for part in moved.split("/")[3:]):
            assert attempt(clients["outsider"], moved, data)[0].status_code in (403, 404)

    forger = Client(enforce_csrf_checks=True)
    forger.cookies = clients["master"].cookies
    assert forger.post(url, data or {}).status_code == 403
