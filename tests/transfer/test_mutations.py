"""Whatever is done to a file, it is either refused or gives a campaign whose cards and pages render."""

import copy
import json
import random
from pathlib import Path

import pytest
from django.urls import reverse

from campaign.exceptions import Refused
from campaign.feed.cards import cards, feed_entries
from campaign.feed.kinds import KINDS
from campaign.games import GAMES
from campaign.tables import tables
from rolls.kinds import ROLL_KINDS
from tests.support.cast import client_for
from tests.transfer.support import imported, rows_of

EXPORTS = Path(__file__).parents[1] / "fixtures" / "exports"


def drop_a_row(document, chance):
    name = chance.choice(sorted({row["type"] for row in document["rows"]}))
    document["rows"].remove(rows_of(document, name)[-1])


def empty_a_column(document, chance):
    row = chance.choice(rows_of(document, chance.choice(["campaign.entry", "rolls.roll"])))
    columns = tables()[row["type"]].columns
    row[chance.choice([name for name, field in columns.items() if field.null and row[name] is not None])] = None


def swap_an_entry_kind(document, chance):
    chance.choice(rows_of(document, "campaign.entry"))["kind"] = chance.choice(sorted(KINDS))


def swap_a_roll_kind(document, chance):
    chance.choice(rows_of(document, "rolls.roll"))["kind"] = chance.choice(sorted(ROLL_KINDS))


def drop_a_die(document, chance):
    chance.choice(rows_of(document, "rolls.roll"))["dice"].pop()


def render_cards_and_pages(campaign):
    master = campaign.seats.get(user__isnull=False)
    for seat in campaign.seats.all()[:2]:
        assert all(card.html() for card in cards(seat, feed_entries(seat)))
    pages = [[name] for name in ("table", "adventures", "rules", "history", "statistics")]
    pages += [["session", campaign.sessions.last().key], ["sheet", campaign.game.sheets(campaign).first().key]]
    client = client_for(master)
    for name, *keys in pages:
        assert client.get(reverse(name, args=[campaign.key, *keys])).status_code == 200


@pytest.mark.sqlite
@pytest.mark.parametrize("game", GAMES)
def test_a_changed_file_is_refused_or_renders(db, game):
    kept = (EXPORTS / "version-2" / f"{game}.campaign.json").read_bytes()
    original, chance, accepted = json.loads(kept), random.Random(1), []
    for mutate in [drop_a_row, empty_a_column, swap_an_entry_kind, swap_a_roll_kind, drop_a_die] * 2:
        document = copy.deepcopy(original)
        mutate(document, chance)
        try:
            accepted.append(imported(document))
        except Refused:
            continue
        render_cards_and_pages(accepted[-1])
    assert 0 < len(accepted) < 10
