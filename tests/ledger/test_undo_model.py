"""Undo has one meaning. `tests/support/history.py` says how that is proved. UNDO_SEEDS=50 tries more histories."""

import os

import pytest
from django.db import transaction

from campaign.feed.kinds import KINDS
from characters.ledger.audit import audit
from tests.support.history import History
from tests.support.moves import GAMES
from tests.support.selection import random_histories
from tests.transfer.support import exported, imported, importer

ENOUGH_FOR_EVERY_KIND = 4
SEEDS = range(int(os.environ.get("UNDO_SEEDS", random_histories(ENOUGH_FOR_EVERY_KIND))))
LENGTH = 110
# Every other kind must be struck in some history, by hand or with its cause.
NEVER_STRUCK = {
    "signal": "has no card and changes nothing",
    "notice": "tells of something that is changed back by hand",
    "seats": "tells of a seat that is changed back by hand",
    "opening": "a sheet is edited or retired",
    "request": "is cancelled",
    "amendment": "is amended again",
    "reversal": "the turn is ended again",
    "reveal": "what was seen cannot be unseen",
    "xp_claim": "is declined",
    "handout": "its note is made private again",
    "arrival": "is withdrawn or declined",
}
STORED_BY_VERSION_1 = {"credit_withdrawn", "level_undone", "maturity_undone", "xp_note"}
CORRECTED = KINDS.keys() - NEVER_STRUCK.keys() - STORED_BY_VERSION_1


def prove(game, seed, untried):
    history = History(*GAMES[game], seed, untried)
    history.play(LENGTH)
    table = history.run.table
    history.require(history.state_without_the_undone())
    assert audit(table.campaign) == [], history.story()
    # An import checks every entry against the facts that its kind declares.
    content = exported(table.campaign)
    assert exported(imported(content, importer())) == content
    return history


@pytest.mark.django_db
def test_a_history_with_corrections_ends_as_it_would_have_without_the_undone_entries():
    struck, refusals = set(), 0
    for game in GAMES:
        for seed in SEEDS:
            with transaction.atomic():
                history = prove(game, seed, CORRECTED - struck)
                transaction.set_rollback(True)
            struck |= history.corrected_kinds
            refusals += history.refusals

    assert struck == CORRECTED if len(SEEDS) >= ENOUGH_FOR_EVERY_KIND else struck <= CORRECTED, struck ^ CORRECTED
    assert not any(KINDS[name].may_undo or KINDS[name].follows for name in NEVER_STRUCK)
    assert 0 < refusals < len(SEEDS) * LENGTH / 5
