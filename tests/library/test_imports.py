import json

import pytest

from starledger.demo import library as demo
from starledger.transfer.files import Damaged
from tests.transfer.support import exported, imported, rows_of


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("tables.randomtable", {"dice": "1d6", "rows": [[1, 2, "Rain"], [4, 6, "Fog"]]}, "no row has 3"),
        ("tables.randomtable", {"dice": "1d6", "rows": [[1, 4, "Rain"], [4, 6, "Fog"]]}, "more than one row has 4"),
        ("library.librarygear", {"wielded": "thrown"}, "no kind of weapon"),
        ("library.libraryopponent", {"attacks": [{"name": "Bite"}]}, "cannot roll"),
        ("library.libraryopponent", {"attacks": [{"name": "Bite", "damage": "", "against": "x"}]}, "cannot roll"),
    ],
)
def test_a_campaign_file_with_a_faulty_library_is_refused(table, name, values, message):
    demo.fill_solar_blades(table.campaign)
    document = json.loads(exported(table.campaign))
    rows_of(document, name)[0].update(values)
    with pytest.raises(Damaged, match=message):
        imported(document)
