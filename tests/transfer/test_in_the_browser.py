import json
import re

import pytest
from playwright.sync_api import expect

from campaign.models import Campaign
from starledger.transfer.views.campaigns import SMALL_FILE
from tests.support.browser import button
from tests.support.cast import BareTable, Table
from tests.support.remote import Remote
from tests.transfer.support import exported


def downloaded(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    return download.value.path()


def send(page, content):
    page.get_by_label("Exported file").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": content})
    button(page, "Import").click()


def test_a_campaign_is_exported_and_imported_small_or_large_whole_or_damaged(screens):
    table = Table()
    page = screens.laptop(table.master, table.url("settings"))
    content = downloaded(page, "Export the campaign").read_bytes()
    assert content == exported(table.campaign)

    # Padding makes it large enough to be imported in the background.
    large = content.replace(b"\n", b"\n" + b" " * (SMALL_FILE // 10))
    page.goto("/records/import/")
    send(page, content[:-9])
    expect(page.get_by_role("alert").filter(has_text="cut short")).to_be_visible()
    send(page, large[: len(large) // 2])
    expect(page.get_by_role("heading", name="Not imported")).to_be_visible()
    for file in (content, large):
        page.goto("/records/import/")
        send(page, file)
        expect(page.get_by_text("Kaylia · seat not claimed")).to_be_visible()
    assert [exported(each) for each in Campaign.objects.all()] == [content] * 3


def test_a_player_brings_a_character_and_the_game_master_approves(screens):
    table, elsewhere = Table(), BareTable("solar_blades", "Elsewhere")
    file = downloaded(screens.phone(table.ana, table.url("move_character")), "Export Kaylia")
    assert json.loads(file.read_bytes())["rows"][0]["name"] == "Kaylia"
    master = screens.laptop(elsewhere.master, elsewhere.url("table"))
    phone = screens.phone(elsewhere.ana, elsewhere.url("move_character"))
    phone.get_by_label("Exported file").set_input_files(file)
    button(phone, "Ask for approval").click()
    phone.get_by_role("link", name="Back to the table").click()

    master.get_by_role("link", name="See who waits").click()
    master.get_by_role("link", name="Review Kaylia").click()
    button(master, "Approve").click()
    expect(button(phone, re.compile("^Roll Physique"))).to_be_visible()


def test_deleting_a_campaign_ends_its_open_streams(server):
    table = Table()
    with Remote(server, table.ana) as ana, Remote(server, table.master) as master:
        with ana.listen(table.url("stream")) as events:
            master.act(table.url("delete_campaign"))
            with pytest.raises(EOFError):
                events.next("entry")
        assert ana.get(table.url("stream")).status_code == 404
