import gc
import os
import random
from types import SimpleNamespace

import pytest
from django.contrib.contenttypes.management import create_contenttypes
from django.db.models.signals import post_migrate
from django.utils import timezone
from hypothesis import settings

from rolls import dice_source
from tests.support.cast import Table, assert_rolls_can_be_imported
from tests.support.ready_made import ready_made

pytest_plugins = ["tests.support.fixtures", "tests.support.selection"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than the cores, as tests often wait for a server. More than eight would mostly be starting up."""
    return min((os.cpu_count() or 1) + 1, 8)


def pytest_collection_finish():
    # Starledger uses no permissions, and Django would make them all again whenever a test's tables are emptied.
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
    # Nor content types.
    post_migrate.disconnect(create_contenttypes)
    # What is loaded by now lives to the end, so the garbage collector need not go through it again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def table(db):
    table = ready_made(Table)
    yield table
    assert_rolls_can_be_imported(table)


@pytest.fixture(autouse=True)
def dice_seed(request, monkeypatch):
    """A test gets the same dice whatever ran before it. DICE_SEED=anything tries others."""
    seed = os.environ.get("DICE_SEED", "") + request.node.nodeid
    monkeypatch.setattr(dice_source, "secrets", SimpleNamespace(randbelow=random.Random(seed).randrange))
    return seed


@pytest.fixture(autouse=True)
def one_month(monkeypatch):
    """A session is renewed when the month changes, which would add to whatever queries a test is counting."""
    began = timezone.now()
    monkeypatch.setattr("campaign.decorators.timezone", SimpleNamespace(**vars(timezone) | {"now": lambda: began}))


@pytest.fixture
def one_minute(monkeypatch):
    """For counting the queries of acts: the rate limit takes another when the minute changes."""
    monkeypatch.setattr("campaign.acts.time", SimpleNamespace(time=lambda: 60))


@pytest.fixture
def faces(monkeypatch):
    """Script the server's next faces: `faces(12, 3)`. Once they run out, the seeded dice take over."""
    waiting, random_face = [], dice_source.random_face
    monkeypatch.setattr(dice_source, "random_face", lambda sides: waiting.pop(0) if waiting else random_face(sides))
    yield lambda *more: waiting.extend(more)
    assert not waiting, "scripted faces were not thrown"
