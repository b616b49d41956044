"""Fixtures around the real server, which shares the tests' database.

A service called from the test's own process does not wake that server's streams: act over HTTP, or use `screens.wake`.
"""

import os
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import OperationalError, connection, transaction
from playwright.sync_api import sync_playwright

from tests.support.browser import ARGUMENTS, CHROMIUM, Screens
from tests.support.postgres import INITDB, Cluster
from tests.support.server import Server, wait_until


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """On PostgreSQL each worker needs a database name of its own. On SQLite it has its own data folder already."""
    if connection.vendor != "sqlite":
        request.getfixturevalue("django_db_modify_db_settings_parallel_suffix")


@pytest.fixture(scope="session")
def cluster():
    if not INITDB:
        pytest.skip("PostgreSQL is not installed")
    with Cluster() as running:
        yield running


@pytest.fixture(scope="session")
def flushing_between_queries():
    """PostgreSQL's TRUNCATE waits for one table after another, and so can deadlock with the server's last reads."""
    operations = type(connection.ops)
    flush = operations.execute_sql_flush

    def try_to_flush(ops, statements):
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(f"LOCK TABLE {', '.join(connection.introspection.django_table_names())} NOWAIT")
                flush(ops, statements)
        except OperationalError:
            return False
        return True

    with pytest.MonkeyPatch.context() as patch:
        if connection.vendor == "postgresql":
            patch.setattr(operations, "execute_sql_flush", lambda *given: wait_until(lambda: try_to_flush(*given)))
        yield


@pytest.fixture(scope="session")
def running_server(django_db_setup, flushing_between_queries):
    shared = {}
    if url := os.environ.get("DATABASE_URL"):
        shared["DATABASE_URL"] = urlsplit(url)._replace(path=f"/{connection.settings_dict['NAME']}").geturl()
    with Server(settings.DATA_DIR, scripted=True, **shared) as server:
        yield server


@pytest.fixture
def server(running_server, transactional_db, dice_seed):
    running_server.seed(dice_seed)
    logged_before = running_server.output
    yield running_server
    assert "Traceback" not in running_server.output.removeprefix(logged_before)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=ARGUMENTS)


@pytest.fixture
def screens(browser, server):
    opened = Screens(browser, server)
    yield opened
    opened.close()
    assert opened.faults == []
