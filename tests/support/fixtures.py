"""Fixtures around the real server, which shares the tests' database.

A service called from the test's own process does not wake that server's streams: act over HTTP for that.
"""

import pytest
from django.conf import settings
from playwright.sync_api import sync_playwright

from tests.support.browser import ARGUMENTS, CHROMIUM, Screens
from tests.support.server import Server


@pytest.fixture(scope="session")
def running_server(django_db_setup):
    with Server(settings.DATA_DIR, scripted=True) as server:
        yield server


@pytest.fixture
def server(running_server, transactional_db):
    running_server.script()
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
