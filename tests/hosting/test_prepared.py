"""campaign/prepared.py uses parts of Django that may change. These fail if they do."""

import gc
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connections
from django.db.models import Model
from django.db.transaction import TransactionManagementError
from django.urls import reverse
from django.utils import timezone

from campaign import demo
from campaign.acts import lock_campaign
from campaign.feed.cards import joined
from campaign.live.events import Viewer, read_news
from campaign.models import Entry, Seat
from campaign.prepared import Prepared, prepared
from characters.models import Character
from tests.support.cast import HTMX, Table, client_for


def whole(row):
    """Every column, and every row that was fetched with it."""
    if not isinstance(row, Model):
        return row
    columns = {name: value for name, value in vars(row).items() if name != "_state"}
    return type(row), row._state.db, columns, sorted(row._state.fields_cache), repr(row._state.fields_cache)


def test_every_prepared_query_answers_as_its_plain_form_does(db, monkeypatch):
    used, fetch = set(), Prepared.__call__

    def compared(query, *shape, **values):
        rows = fetch(query, *shape, **values)
        assert [*map(whole, rows)] == [*map(whole, query.build(*shape, **values))]
        used.add(query.build)
        return rows

    monkeypatch.setattr(Prepared, "__call__", compared)
    demo.fill()
    for seat in Seat.objects.exclude(user=None):
        client, key = client_for(seat), seat.campaign.key
        assert client.get(reverse("table", args=[key])).status_code == 200
        for sheet in Character.objects.filter(player=seat):
            assert client.get(reverse("sheet", args=[key, sheet.key])).status_code == 200
        assert client.post(reverse("type_line", args=[key]), {"text": "2d6"}, headers=HTMX).status_code == 200
    newcomer = Table()
    newcomer.read(newcomer.ana, "sheet", newcomer.kaylia)
    read_news(seat.campaign_id, [Viewer("", seat, 0)], people=False)
    defined = {each.build for each in gc.get_objects() if type(each) is Prepared}
    assert [build for build in defined - used if not build.__module__.startswith("tests")] == []


def test_a_query_is_built_once_for_each_shape(table):
    built = []

    @prepared
    def entries(kind, *, author, after):
        built.append(kind)
        return joined(Entry.objects.filter(kind=kind, author=author, id__gt=after)).order_by("id")

    first = table.test()
    for seat, hero in (table.ana, table.kaylia), (table.ben, table.brakka):
        latest = table.test(hero=hero)
        [found] = entries("roll", author=seat.pk, after=first.pk)
        assert (found, found.at, found.roll.dice) == (latest, latest.at, latest.roll.dice)
    assert entries("message", author=table.ana.pk, after=0) == []
    assert built == ["roll", "message"]


def test_threads_never_get_each_others_rows(table):
    names = prepared(lambda *, pk: Seat.objects.filter(pk=pk).values_list("name", flat=True))

    def ask(seat):
        found = {name for _ in range(300) for name in names(pk=seat.pk)}
        connections.close_all()
        return found

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(ask, [table.master, table.ana, table.ben])) == [{"Olga"}, {"Ana"}, {"Ben"}]


def test_constants_stay_as_they_are_and_a_new_connection_is_no_obstacle(table):
    Seat.objects.filter(pk=table.ana.pk).update(name="100%s O'Ana $1")
    found = prepared(lambda *, unused: Seat.objects.filter(name__startswith="100%s O'Ana $1"))
    for _ in range(2):
        assert found(unused=0) == [table.ana]
        connections.close_all()


def test_a_lock_outside_a_transaction_is_refused_even_once_it_is_compiled(table):
    table.test()
    with pytest.raises(TransactionManagementError):
        lock_campaign(table.master.campaign_id)


def test_a_prefetch_is_refused_rather_than_dropped(db):
    with pytest.raises(TypeError, match="cannot prefetch"):
        prepared(lambda: Seat.objects.prefetch_related("figures"))()


def test_the_prepared_session_store_honours_expiry(table):
    assert table.client(table.ana).get(table.url("table")).status_code == 200
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert table.client(table.ana).get(table.url("table")).url.startswith("/sign-in/")
