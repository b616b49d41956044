import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.exceptions import Refused
from campaign.library_kinds import LIBRARY_KINDS, library_kinds
from campaign.seats.models import Seat
from characters.library import packs
from characters.library.kinds import GEAR, OPPONENTS, TABLES
from starledger.demo import library as demo
from tests.library.support import names, save, stock
from tests.support.cast import BareTable


@pytest.fixture
def pack(table):
    demo.fill_solar_blades(table.campaign)
    return json.loads(table.read(table.master, "download_pack"))


def import_into(table, pack):
    file = SimpleUploadedFile("pack.json", json.dumps(pack, ensure_ascii=False).encode())
    preview = table.client(table.master).post(table.url("import_pack"), {"file": file})
    assert save(table, table.url("import_pack"), preview).status_code == 302
    return preview.text


def test_a_pack_carries_everything_and_opens_nothing(pack):
    pack["contents"]["gear"][0]["note"] = "שלום é"
    other = BareTable("solar_blades", "Other")
    import_into(other, pack)
    assert json.loads(other.read(other.master, "download_pack")) == pack
    assert set(pack["contents"]) == {kind.slug for kind in library_kinds(other.campaign.game)}
    assert not GEAR.rows(other.campaign).filter(is_open=True).exists()


def test_another_games_pack_says_what_changes(pack):
    other = BareTable("lightraiders", "Other")
    pack["contents"]["kites"] = []
    preview = import_into(other, pack)
    assert "HD becomes its Battle Ability" in preview and "kites" in preview
    drone = OPPONENTS.rows(other.campaign).get(name="Customs Drone")
    assert (drone.armour, drone.attacks[0]["against"]) == (0, "") and drone.notes.endswith("Armour 2")
    pistol = GEAR.rows(other.campaign).get(name="Flare pistol")
    assert pistol.damage == "" and "Damage 1d4" in pistol.note


def test_every_wrong_value_is_refused(table, pack):
    for slug, rows in pack["contents"].items():
        for column in [*rows[0], "campaign"]:
            for wrong in None, True, -1, 1.5, "x" * 2001, "\0", "\ud800", [[]], [{"name": 1}], {"a": 1}:
                broken = pack | {"contents": {slug: [rows[0] | {column: wrong}]}}
                with pytest.raises(Refused, match="number 1"):
                    packs.read(json.dumps(broken).encode(), table.campaign.game)


def test_a_file_that_is_no_pack_of_ours_is_refused(table, pack):
    twice = {"gear": pack["contents"]["gear"] * 2}
    for content, message in [
        ("Name,HD", "not a Starledger pack"),
        ("[" * 100_000, "not a Starledger pack"),
        (" " * (packs.MAX_BYTES + 1), "up to 4 MB"),
        (json.dumps(pack | {"version": 2}), "newer Starledger"),
        (json.dumps(pack | {"game": []}), "does not know"),
        (json.dumps(pack | {"contents": twice}), "there twice"),
    ]:
        with pytest.raises(Refused, match=message):
            packs.read(content.encode(), table.campaign.game)


def test_a_full_library_takes_no_more(table, monkeypatch):
    monkeypatch.setitem(LIBRARY_KINDS, "opponents", replace(OPPONENTS, limit=1))
    with pytest.raises(Refused, match="up to 1, and this would make 2"):
        stock(table)
    assert names(table) == []


def test_a_selection_is_copied_only_from_a_campaign_that_you_run(table):
    other = BareTable("solar_blades", "Other")
    demo.fill_solar_blades(other.campaign)
    rows = [TABLES.rows(other.campaign).get(name="Cantina rumours"), OPPONENTS.rows(other.campaign).first()]
    listing = f"{table.url('copy_library')}?source={other.campaign.key}"
    address = f"{listing}&preview=1&pick={rows[0].key}&pick={rows[1].key}"
    client = table.client(table.master)
    Seat.objects.filter(pk=other.ana.pk).update(user=table.master.user)
    assert [client.get(each).status_code for each in (listing, address)] == [404, 404]

    Seat.objects.filter(pk=other.ana.pk).update(is_master=True)
    assert "Other" in table.read(table.master, "copy_library") and "Hull Leech" in client.get(listing).text
    save(table, address, client.get(address))
    assert (names(table, TABLES), names(table), names(table, GEAR)) == (["Cantina rumours"], [rows[1].name], [])


def test_the_preview_names_what_a_table_needs_and_nobody_has(table, pack):
    rows = [[1, 2, "[[1d4]] [[hull leech]], [[Docks]] and a [[Void Eel]]"]]
    pack["contents"] = {"tables": [{"name": "Docks", "dice": "1d2", "rows": rows}]}
    assert "nor in your library: Void Eel. Add" in import_into(table, pack)
