import io

import pytest
from django.core.management import CommandError, call_command

from campaign.models import Campaign
from starledger.transfer import exporting
from starledger.transfer.management import progress
from tests.support.cast import Table
from tests.transfer.support import exported, importer


@pytest.fixture
def path(tmp_path):
    return tmp_path / "void run.json"


def test_export_by_name_or_id_then_import(table, path):
    owner = importer("ivo")
    for wanted in ("Void Run", "void run", table.campaign.key, table.campaign.pk):
        call_command("export", wanted, path)
        assert path.read_bytes() == exported(table.campaign)
    call_command("import", path, owner="Ivo")

    assert owner.seats.get().campaign.imported_at
    assert list(path.parent.iterdir()) == [path]


def test_an_unknown_or_shared_name_lists_the_ids(table, path):
    with pytest.raises(CommandError, match=f"No campaign.*\n  {table.campaign.key}  Void Run"):
        call_command("export", "Elsewhere", path)
    twin = Table().campaign
    with pytest.raises(CommandError, match=f"(?s)Several campaigns.*{table.campaign.key}.*{twin.key}"):
        call_command("export", "Void Run", path)
    assert not path.exists()


def test_a_failed_export_leaves_the_earlier_file(table, path, monkeypatch):
    def fill_the_disk(*args):
        raise OSError(28, "No space left on device")

    path.write_text("earlier")
    monkeypatch.setattr(exporting, "_renumbered", fill_the_disk)
    with pytest.raises(CommandError, match="No space left"):
        call_command("export", "Void Run", path)
    assert path.read_text() == "earlier" and list(path.parent.iterdir()) == [path]


def test_plain_messages_for_a_wrong_path_owner_or_file(table, path):
    importer("ivo")
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("export", "Void Run", path / "nowhere.json")
    with pytest.raises(CommandError, match="not an ordinary file"):
        call_command("export", "Void Run", path.parent)
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("import", path, owner="ivo")
    path.write_bytes(exported(table.campaign)[:-100])
    with pytest.raises(CommandError, match='user name "nobody"'):
        call_command("import", path, owner="nobody")
    with pytest.raises(CommandError, match="cut short"):
        call_command("import", path, owner="ivo")
    assert Campaign.objects.count() == 1


def test_a_long_job_prints_its_progress(table, path, monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    monkeypatch.setattr(exporting, "REPORT_EVERY", 1)
    printed = io.StringIO()
    call_command("export", "Void Run", path, stderr=printed)
    call_command("import", path, owner=importer("ivo").username, stderr=printed)
    assert "Writing campaign.seat: 50%" in printed.getvalue() and "Reading the file: 100%" in printed.getvalue()
