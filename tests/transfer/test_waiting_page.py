import pytest

from characters.sheets.models import Character
from tests.campaigns.test_real_causes import NOWHERE, told
from tests.transfer.support import offered, sheet_exported


@pytest.fixture
def arrival(table):
    return offered(table.ana, sheet_exported(table.kaylia))


def test_an_approved_characters_waiting_page_leads_to_it(table, arrival):
    table.post(table.master, "approve_arrival", arrival)
    for seat in (table.ana, table.master):
        response = table.client(seat).get(table.url("arrival", arrival))
        assert response["Location"] == table.url("sheet", Character.objects.last())
    assert "approved already" in table.post(table.ana, "dismiss_arrival", arrival).text


@pytest.mark.parametrize(("who", "cause"), [("ana", "has been withdrawn"), ("master", "The Overlord declined")])
def test_a_dismissed_request_says_how_it_ended_to_its_maker_alone(table, arrival, who, cause):
    table.post(getattr(table, who), "dismiss_arrival", arrival)
    url, ben = table.url("arrival", arrival), table.client(table.ben)
    assert cause in told(table.client(table.ana), url)
    assert told(ben, url) == told(ben, table.url("arrival", NOWHERE))
