"""Exports and imports while people play, and their cost as a campaign grows."""

import gc
import json
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

from django.db import connection, connections
from django.test.utils import CaptureQueriesContext

from campaign.feed.models import Entry
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from starledger.transfer import files
from starledger.transfer.exporting import export_campaign
from starledger.transfer.importing import import_campaign
from tests.support.cast import Table
from tests.support.remote import Remote
from tests.support.server import wait_until
from tests.transfer.support import as_file, exported, imported, importer, rows_of


def chat(table, count):
    made = (Entry(campaign_id=table.master.campaign_id, kind="message", author=table.ana) for _ in range(count))
    Entry.objects.bulk_create(made)


def elsewhere(work):
    """On another thread, and so over another connection."""

    def run():
        try:
            return work()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result()


def test_an_export_is_of_one_moment_and_stops_nobody(transactional_db, monkeypatch):
    table = Table()
    table.test()
    before = exported(table.campaign)
    monkeypatch.setattr(files, "ROWS_PER_CHUNK", 4)
    chunks = export_campaign(table.campaign)
    taken = [next(chunks), next(chunks)]
    for chunk in chunks:
        taken.append(chunk)
        elsewhere(
            lambda: (table.test(), sheets.damage(table.ana, table.kaylia, 1), sheets.heal(table.ana, table.kaylia, 1))
        )

    assert b"".join(taken) == before
    assert audit(imported(before)) == []


def test_a_download_that_is_broken_off_can_be_closed_from_any_thread(transactional_db):
    table = Table()
    chat(table, 1000)
    chunks = export_campaign(table.campaign)
    next(chunks), next(chunks)
    elsewhere(chunks.close)
    table.test()
    assert rows_of(json.loads(exported(table.campaign)), "rolls.roll")


def reader_is_gone():
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
            _, written, moved = cursor.fetchone()
            return written == moved
        cursor.execute("SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND state LIKE 'idle in%'")
        return not cursor.fetchall()


def test_the_server_lets_go_of_its_snapshot_when_a_download_is_broken_off(server):
    table = Table()
    chat(table, 2000)
    table.campaign.entries.update(text="x" * 10_000)
    with Remote(server, table.master) as master, master.stream("GET", table.url("export_campaign")) as response:
        chunks = response.iter_raw(100_000)
        next(chunks)
        table.test()
        wait_until(lambda: not reader_is_gone())
    wait_until(reader_is_gone)


def test_other_tables_roll_between_batches_and_the_campaign_shows_only_when_whole(transactional_db):
    table, owner = Table(), importer()
    chat(table, 500)
    seen = []

    def play(stage, done, total):
        seen.append(elsewhere(lambda: table.test() and owner.seats.count()))

    import_campaign(owner, as_file(exported(table.campaign)), play)
    assert len(seen) > 10 and set(seen) == {0}
    assert owner.seats.count() == 1


def test_an_export_needs_no_more_memory_for_a_longer_history(table):
    def peak():
        gc.collect()
        tracemalloc.start()
        try:
            assert sum(map(len, export_campaign(table.campaign)))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    chat(table, 5000)
    exported(table.campaign)
    short = peak()
    chat(table, 20_000)
    assert peak() < 1.2 * short


def test_an_import_makes_a_few_queries_for_each_batch_and_none_for_each_row(table):
    def queries():
        content, owner = exported(table.campaign), importer()
        with CaptureQueriesContext(connection) as made:
            imported(content, owner)
        return len(made)

    short = queries()
    chat(table, 2000)
    assert queries() - short < 100
