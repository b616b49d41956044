"""Campaigns that version 1.0.0 played with many of its own Undos, Redos and Voids stay open to correction."""

import gzip
import json
from pathlib import Path

import pytest
from django.db import transaction

from campaign.exceptions import Refused
from campaign.feed.cards import card_of
from campaign.feed.undo import undo
from characters.ledger.audit import audit
from characters.ledger.models import Change
from rolls.services import corrections
from starledger.transfer.upgrading import ADDED
from tests.support.cast import now
from tests.support.history import state_of
from tests.transfer.support import exported, imported, importer

KEPT = Path(__file__).parents[1] / "fixtures" / "exports" / "version-1-corrected"
SHEETS = ("characters.character", "solar_blades.hero", "lightraiders.raider", "training.skill", "characters.item")


class Imported:
    def __init__(self, content):
        owner = importer()
        imported(content, owner)
        self.master = owner.seats.get()

    @property
    def campaign(self):
        return now(self.master.campaign)

    def more_state(self):
        return {}


def sheets_in(content):
    """With the columns that version 1 had."""
    rows = (row for row in json.loads(content)["rows"] if row["type"] in SHEETS)
    return [{name: row[name] for name in row if name not in ADDED[2].get(row["type"], ())} for row in rows]


@pytest.mark.parametrize("path", sorted(KEPT.glob("*.gz")), ids=lambda path: path.name)
@pytest.mark.sqlite
def test_every_entry_can_be_corrected_and_put_back_or_is_refused(db, path):
    content = gzip.decompress(path.read_bytes())
    table = Imported(content)
    assert sheets_in(exported(table.campaign)) == sheets_in(content)
    assert Change.objects.filter(operation="train").exists() and Change.objects.filter(operation="offset").exists()
    master, before, corrected = table.master, state_of(table), 0
    for entry in table.campaign.entries.exclude(kind__in=["sighting", "signal"]).order_by("id"):
        is_roll = entry.kind == "roll" and not entry.quiet
        if not (is_roll or card_of(master, entry).may_undo):
            continue
        with transaction.atomic():
            try:
                correction = corrections.set_void(master, entry, not entry.struck) if is_roll else undo(master, entry)
            except Refused:
                continue
            assert audit(table.campaign) == [], entry
            # What that version left half undone is put right on the way, and so need not come back.
            if not (entry.struck or entry.about or entry.follow_ups.filter(kind="amendment").exists()):
                corrections.set_void(master, entry, False) if is_roll else undo(master, correction)
                assert state_of(table) == before, entry
            corrected += 1
            transaction.set_rollback(True)
    assert corrected > 30
