"""The format is a promise: what it holds is chosen, documented and versioned, and old files still open."""

import json
import os
from pathlib import Path

import pytest

from campaign.games import GAMES
from campaign.models import Campaign
from campaign.tables import DECLARED_TABLES, tables
from characters.ledger.audit import audit
from starledger.transfer import character_imports, files
from tests.support.cast import client_for
from tests.transfer.support import demo_of, exported, imported, importer, offered, sheet_exported

ROOT = Path(__file__).parents[2]
KEPT = ROOT / "tests" / "fixtures" / "exports"
CURRENT = KEPT / f"version-{files.VERSION}"
ADVICE = "Leave it out in campaign/tables.py, or make a new version of the format: see docs/export.md."


def described(field):
    target = field.related_model and field.related_model._meta.label_lower
    return (f"id of {target}" if target else field.get_internal_type()) + " or null" * field.null


def layout():
    return {name: {column: described(field) for column, field in t.columns.items()} for name, t in tables().items()}


def with_only(row, old):
    """A later version may add columns, and facts to those that hold them."""
    kept = {column: row[column] for column in old}
    return kept | {each: {name: row[each][name] for name in old[each]} for each in old.keys() & {"data", "detail"}}


def pinned():
    return json.loads((CURRENT / "layout.json").read_bytes())


@pytest.fixture(autouse=True)
def kept_files(request):
    """With KEEP_EXPORTS=1, write this version's files afresh, once. Never do so for a released version."""
    if not os.environ.pop("KEEP_EXPORTS", ""):
        return
    request.getfixturevalue("db")
    CURRENT.mkdir(parents=True, exist_ok=True)
    (CURRENT / "layout.json").write_text(json.dumps(layout(), indent=1) + "\n", encoding="utf-8")
    for game in GAMES:
        campaign = demo_of(game)
        (CURRENT / f"{game}.campaign.json").write_bytes(exported(campaign))
        (CURRENT / f"{game}.character.json").write_bytes(sheet_exported(campaign.game.sheets(campaign).first()))


def test_a_change_to_tables_or_columns_needs_a_new_version():
    assert layout() == pinned(), ADVICE


def test_every_model_and_column_is_exported_or_left_out_by_name():
    ours = {name: table.model for name, table in DECLARED_TABLES.items() if table}
    assert ours.keys() == pinned().keys(), ADVICE
    for name, columns in pinned().items():
        fields = ours[name]._meta.local_concrete_fields
        made_afresh = {each.name for each in fields if each.primary_key or each.related_model is Campaign} | {"key"}
        left_out = set(tables()[name].left_out)
        assert {each.name for each in fields} - made_afresh == (columns.keys() - {"id"}) | left_out, ADVICE
        assert not ours[name]._meta.local_many_to_many, "An export cannot follow it. Give it a model of its own."
        assert "type" not in columns, "A row's type has that name in a file."


def test_the_manual_lists_every_table_with_its_columns():
    lines = (ROOT / "docs" / "export.md").read_text(encoding="utf-8").splitlines()
    listed = {line.split("`")[1]: line.split("|")[-2].strip() for line in lines if line.startswith("| `")}
    assert {name: listed.get(name) for name in tables()} == {
        name: ", ".join(column for column in table.columns if column != "id") for name, table in tables().items()
    }


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("version", range(1, files.VERSION + 1))
def test_the_kept_exports_open_whole(db, game, version):
    folder, owner = KEPT / f"version-{version}", importer()
    content = (folder / f"{game}.campaign.json").read_bytes()
    campaign = imported(content, owner)

    kept, again = (json.loads(each)["rows"] for each in (content, exported(campaign)))
    for name in {row["type"] for row in kept}:
        before, after = ([row for row in rows if row["type"] == name] for rows in (kept, again))
        # XP that was granted at the potential had no ledger line before version 2.
        assert all(row["operation"] == "train" and row["before"] == row["after"] for row in after[len(before) :])
        assert before == [with_only(row, old) for old, row in zip(before, after[: len(before)], strict=True)]
    assert campaign.entries.count() > 100
    assert client_for(owner).get(campaign.get_absolute_url(), follow=True).status_code == 200

    master, character = owner.seats.get(), (folder / f"{game}.character.json").read_bytes()
    arrived = character_imports.approve(master, offered(master, character)).figure
    rows = json.loads(sheet_exported(arrived))["rows"]
    assert all(old.items() <= new.items() for old, new in zip(json.loads(character)["rows"], rows, strict=True))
    assert audit(campaign) == []
