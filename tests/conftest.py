import os

import pytest
from hypothesis import settings

from rolls import dice_source
from tests.support.browser import CHROMIUM
from tests.support.cast import Table

pytest_plugins = ["tests.support.fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    in_browser = [item for item in items if "screens" in item.fixturenames]
    for item in in_browser:
        item.add_marker("browser")
    if in_browser and not CHROMIUM:
        if os.environ.get("CI"):
            raise pytest.UsageError("CI must run the browser tests, and no Chromium is installed.")
        config.skipped_for_no_browser = len(in_browser)
        for item in in_browser:
            item.add_marker(pytest.mark.skip(reason="no browser"))


def pytest_terminal_summary(terminalreporter, config):
    if count := getattr(config, "skipped_for_no_browser", 0):
        terminalreporter.write_line(f"Skipped {count} browser tests: install Chromium, or set CHROMIUM to its path.")


@pytest.fixture
def table(db):
    return Table()


@pytest.fixture
def faces(monkeypatch):
    """Script the server's next faces: `faces(12, 3)`. Once they run out, the dice are random again."""
    waiting, random_face = [], dice_source.random_face
    monkeypatch.setattr(dice_source, "random_face", lambda sides: waiting.pop(0) if waiting else random_face(sides))
    yield lambda *more: waiting.extend(more)
    assert not waiting, "scripted faces were not thrown"
