"""The chain of requests that stands in for a stream which a proxy holds back."""

import json
import re

import httpx
import pytest
from django.conf import settings

from campaign.live import connections
from campaign.live.models import Connection
from campaign.seats import services
from tests.server.support import roll
from tests.support.remote import Remote, session_cookie
from tests.support.server import PLAIN_HTTP


@pytest.fixture
def ana(server, table):
    cookies = {settings.SESSION_COOKIE_NAME: session_cookie(table.ana)}
    with httpx.Client(base_url=server.loopback, cookies=cookies, timeout=30, **PLAIN_HTTP) as client:
        yield lambda **query: client.get(table.url("stream"), params=query)


def events(response, name):
    return [json.loads(data) for data in re.findall(f"event: {name}\ndata: (.*)", response.text)]


def test_a_roll_between_two_requests_is_live_and_presence_is_told_once(ana, server, table):
    [token] = events(ana(poll=""), "next")
    answer = ana(poll=token)
    while not events(answer, "online"):
        answer = ana(poll=events(answer, "next")[0])
    with Remote(server, table.master) as master:
        first, second = roll(master, table), roll(master, table)
    answer = ana(poll=events(answer, "next")[0], after=first)
    assert [(entry["key"], entry["live"]) for entry in events(answer, "entry")] == [(second, True)]
    assert events(answer, "online") == []
    assert list(connections.open_in(table.campaign.pk).values()) == [table.ana.key]


def test_a_chain_counts_as_one_stream_and_ends_with_the_seat(ana, table):
    Connection.objects.bulk_create(Connection(seat=table.ana) for _ in range(settings.STREAMS_PER_SEAT - 1))
    [token] = events(ana(poll="not a token"), "next")
    assert ana(poll="").status_code == 429
    [token] = events(ana(poll=token), "next")
    services.remove_player(table.master, table.ana)
    refused = ana(poll=token)
    assert refused.status_code != 200
    assert "event:" not in refused.text
