"""Undo has one meaning. `tests/support/history.py` says how that is proved. UNDO_SEEDS=50 tries more histories."""

import os
from itertools import product

import pytest
from django.db import transaction

from campaign.feed.kinds import KINDS
from characters.ledger.audit import audit
from tests.support.coverage import Coverage
from tests.support.history import History
from tests.support.moves import GAMES
from tests.support.selection import random_histories
from tests.transfer.support import exported, imported, importer

ENOUGH_FOR_EVERY_KIND = 4
SEEDS = range(int(os.environ.get("UNDO_SEEDS", random_histories(ENOUGH_FOR_EVERY_KIND))))
LENGTH = 110
# Short histories that are steered to the kinds not yet struck. They are played only while there are any.
STEERED_SEEDS, STEERED_LENGTH = range(100, 108), 40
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


@transaction.atomic
def prove(game, seed, coverage, *, steered=False):
    history = History(*GAMES[game], seed, coverage, steered=steered)
    history.play(STEERED_LENGTH if steered else LENGTH)
    table = history.run.table
    history.require(history.state_without_the_undone())
    assert audit(table.campaign) == [], history.story()
    # An import checks every entry against the facts that its kind declares.
    content = exported(table.campaign)
    assert exported(imported(content, importer())) == content
    transaction.set_rollback(True)
    return history


@pytest.mark.django_db
def test_a_history_with_corrections_ends_as_it_would_have_without_the_undone_entries():
    coverage = Coverage(CORRECTED)
    histories = [prove(game, seed, coverage) for game in GAMES for seed in SEEDS]
    assert 0 < sum(each.refusals for each in histories) < len(SEEDS) * LENGTH / 5

    if len(SEEDS) >= ENOUGH_FOR_EVERY_KIND:
        for seed, game in product(STEERED_SEEDS, GAMES):
            if coverage.untried:
                histories.append(prove(game, seed, coverage, steered=True))
        assert not coverage.untried
    assert {kind for each in histories for kind in each.corrected_kinds} <= CORRECTED
    assert not any(KINDS[name].may_undo or KINDS[name].follows for name in NEVER_STRUCK)
