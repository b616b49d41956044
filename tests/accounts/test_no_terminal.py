import subprocess
from urllib.parse import urlsplit

import pytest
from asgiref.sync import async_to_sync
from django.core.management import call_command
from django.urls import reverse

from campaign.accounts import recovery
from starledger.backups import sqlite
from tests.access.rows_campaign import server_owner
from tests.support.cast import Table


@pytest.mark.sqlite
def test_the_owner_downloads_a_backup_that_can_be_restored(transactional_db, settings, tmp_path):
    table = Table()
    server_owner(table)
    settings.DATA_DIR, client = tmp_path, table.client(table.master)
    assert "None has been made" in client.get(reverse("backups")).text
    (tmp_path / "file").write_bytes(b"".join(client.get(reverse("download_backup")).streaming_content))
    assert "The last one was made" in client.get(reverse("backups")).text
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite.settings, "SQLITE_FILE", tmp_path / "restored")
        sqlite.restore(tmp_path / "file")
    assert b"Void Run" in (tmp_path / "restored").read_bytes()
    assert reverse("import_campaign") in client.get(reverse("new_campaign")).text


def test_a_backup_is_sent_a_block_at_a_time_and_whole(transactional_db, settings, tmp_path, async_client, monkeypatch):
    table = Table()
    server_owner(table)
    settings.DATA_DIR, async_client.cookies = tmp_path, table.client(table.master).cookies
    monkeypatch.setattr("campaign.downloads.BLOCK_BYTES", 10_000)

    async def fetch():
        response = await async_client.get(reverse("download_backup"), headers={"Accept-Encoding": "gzip"})
        return response, [block async for block in response.streaming_content]

    response, blocks = async_to_sync(fetch)()
    (made,) = tmp_path.glob("backups/downloaded-*")
    assert len(blocks) > 1 and b"".join(blocks) == made.read_bytes()
    assert int(response["Content-Length"]) == made.stat().st_size and "no-store" in response["Cache-Control"]


@pytest.mark.parametrize(
    ("public", "sent", "shown"),
    [
        ("", {}, True),
        ("", {"REMOTE_ADDR": "192.0.2.7"}, False),
        ("", {"HTTP_X_FORWARDED_FOR": "192.0.2.7"}, False),
        ("https://games.example.org", {}, False),
    ],
)
def test_only_someone_at_the_server_sees_its_paths(db, client, settings, public, sent, shown):
    settings.PUBLIC_URL = public
    assert (str(settings.DATA_DIR) in client.get(reverse("sign_in"), HTTP_HOST="localhost", **sent).text) == shown


def test_the_command_survives_the_shell(tmp_path):
    program = tmp_path / "Olga's program"
    program.write_text('#!/bin/sh\necho "$STARLEDGER_DATA $1"')
    program.chmod(0o700)
    typed = recovery.command(str(program), "my $data", on_windows=False)
    assert subprocess.check_output(["sh", "-c", typed], text=True) == "my $data signin\n"
    in_powershell = recovery.command("C:\\O'Neil\\s.exe", "D:\\my data", on_windows=True)
    assert in_powershell == "$env:STARLEDGER_DATA = 'D:\\my data'; & 'C:\\O''Neil\\s.exe' signin"


def test_the_command_needs_no_name_and_its_link_leads_to_a_new_password(db, client, capsys):
    server_owner(Table())
    call_command("signin")
    link = urlsplit(capsys.readouterr().out.strip()).path
    assert "Choose a new password" in client.post(link, follow=True).text
