import shutil

import pytest
from django.conf import settings

from starledger.backups import sqlite
from tests.support.cast import Table


@pytest.fixture
def table(transactional_db):
    """Committed, so that other processes can see it."""
    return Table()


@pytest.fixture
def copy_data(transactional_db, tmp_path):
    """Makes a data folder that holds the tests' database as it stands, with everyone still signed in.

    Even with nothing in it, that spares a server the seconds of migrating.
    """

    def copy(name="data"):
        folder = tmp_path / name
        folder.mkdir()
        sqlite.copy(settings.SQLITE_FILE, folder / "starledger.sqlite3")
        shutil.copy(settings.DATA_DIR / "secret-key", folder)
        return folder

    return copy
