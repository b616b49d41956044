import pytest

from characters.ledger.audit import audit
from tests.support.cast import assert_rolls_can_be_imported
from tests.support.raiders import PilotTable, RaiderTable
from tests.support.ready_made import ready_made


@pytest.fixture
def table(db):
    table = ready_made(RaiderTable)
    yield table
    assert audit(table.campaign) == []
    assert_rolls_can_be_imported(table)


@pytest.fixture
def solar(db):
    table = ready_made(PilotTable)
    yield table
    assert audit(table.campaign) == []
    assert_rolls_can_be_imported(table)
