"""Which tests run where. The markers `browser` and `database` follow from a test's fixtures."""

import os

import pytest
from django.db import connection

from tests.support.browser import CHROMIUM

NO_BROWSER = "install Chromium, or set CHROMIUM to its path"


def random_histories(count):
    """How many to play. They prove logic, which SQLite does quicker; PostgreSQL need only run their queries."""
    return count if connection.vendor == "sqlite" else max(1, count // 4)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")
        if "browser" in item.fixturenames:
            item.add_marker("browser")
            item.add_marker(pytest.mark.skipif(not CHROMIUM, reason=NO_BROWSER))
    if connection.vendor != "sqlite":
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("sqlite")])
        items[:] = [item for item in items if not item.get_closest_marker("sqlite")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI must run every test: {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    if count := sum(NO_BROWSER in str(report.longrepr) for report in terminalreporter.stats.get("skipped", [])):
        terminalreporter.write_line(f"Skipped {count} browser tests: {NO_BROWSER}.")
