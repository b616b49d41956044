"""Tries every address as a stranger, an outsider, another player, the owner and the game master."""

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, resolve

from campaign.models import Keyed
from starledger.checks import url_names
from tests.access.row import all_rows
from tests.support.cast import HTMX, client_for
from tests.support.ready_made import ready_made

ROWS = all_rows()
# The parameters of addresses that are words of a game, the same in every campaign. Any other must be a row's key.
WORDS = {"digest", "place", "size", "code", "kind_name", "stat"}


def test_every_address_has_a_row():
    assert set(url_names(get_resolver().url_patterns)) == {row.name for row in ROWS}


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


def with_foreign_keys(row, url, args, elsewhere):
    """The address under another campaign: with all of its keys, and with each among that campaign's own."""
    if not url.startswith("/c/"):
        return []
    found = resolve(url)
    _, *parameters = (name for name in found.kwargs if name not in found.extra_kwargs)
    for name, arg in zip(parameters, args, strict=True):
        assert isinstance(arg, Keyed) != (name in WORDS), f"Is <{name}> a key? Give its row, or add it to WORDS."
    keys = [place for place, name in enumerate(parameters) if name not in WORDS]
    mixtures = [args] if keys else []
    if len(keys) > 1:
        own = row.args(elsewhere)
        mixtures += [[*own[:place], args[place], *own[place + 1 :]] for place in keys]
    return [elsewhere.url(row.name, *mixture) for mixture in mixtures]


def two_tables(make_table):
    """And the cookies of all who try to get in. The outsider is the game master of the second table."""
    table, elsewhere = make_table(), make_table()
    outsider = elsewhere.master
    outsider.user.may_create_campaigns = False
    outsider.user.save()
    people = {"outsider": outsider, "other player": table.ben, "owner": table.ana, "master": table.master}
    return table, elsewhere, {who: client_for(seat).cookies for who, seat in people.items()}


def client_with(cookies, **options):
    client = Client(**options)
    client.cookies = cookies
    return client


@pytest.mark.parametrize("row", ROWS, ids=str)
def test_only_the_right_people_get_in(db, row):
    table, elsewhere, cookies = ready_made(two_tables, row.table)
    args = row.args(table)
    url, data = row.address(table, args)
    clients = {"stranger": Client()} | {who: client_with(own) for who, own in cookies.items()}

    for who, client in clients.items():
        if who in row.allowed:
            response, _ = attempt(client, url, data)
            assert response.status_code in (200, 204, 302) and not sends_to_sign_in(response), (who, response.content)

    # The address's queries have now run. Who is kept out cannot differ by database.
    if connection.vendor != "sqlite":
        return

    for who, client in clients.items():
        if who in row.allowed:
            continue
        for sent in [data] if data is not None else [None, {}]:
            response, writes = attempt(client, url, sent)
            refused = sends_to_sign_in(response) if who == "stranger" else response.status_code in (403, 404, 405)
            assert refused and not writes, (who, response.status_code, writes)

    # Nor does a key from this campaign open anything under another campaign's address.
    for moved in with_foreign_keys(row, url, args, elsewhere):
        response, writes = attempt(clients["outsider"], moved, data)
        assert response.status_code in (403, 404) and not writes, (moved, response.status_code, writes)
        response, writes = attempt(clients["outsider"], moved, {})
        assert response.status_code in (403, 404, 405) and not writes, (moved, response.status_code, writes)

    forger = client_with(clients["master"].cookies, enforce_csrf_checks=True)
    assert forger.post(url, data or {}).status_code == 403
