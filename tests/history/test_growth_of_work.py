"""The work behind a page is counted, never timed."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.combat.services import fights
from characters.sheets import services as sheets
from rolls.services import corrections
from starledger.recap import services
from tests.history.support import copies, end, get


def play_a_scene(table):
    foe = table.opponent()
    fights.set_order(table.master, [table.kaylia, foe])
    sheets.damage(table.master, foe, 8)
    fights.end(table.master)
    table.give(table.kaylia, "Scrap")
    table.test(typed=[20])
    corrections.amend(table.master, table.test(hero=table.brakka, typed=[14]), difficulty=12)
    services.set_star(table.ana, table.test(mode="positive", typed=[13, 2]), True)


@pytest.mark.parametrize(
    "name", ["history", "history_totals", "history_filters", "statistics", "history_csv", "session", "session_markdown"]
)
def test_queries_do_not_grow_with_the_rolls(table, name):
    session = table.start()

    def queries():
        with CaptureQueriesContext(connection) as made:
            get(table, table.ana, name, *[session] * name.startswith("session")).getvalue()
        return len(made)

    play_a_scene(table)
    queries()
    few = queries()
    for _ in range(8):
        play_a_scene(table)
    assert queries() == few


@pytest.mark.sqlite
@pytest.mark.parametrize("who", ["ana", "master"])
def test_a_page_reads_no_more_of_a_long_campaign_than_of_a_short_one(table, who):
    old = table.start()
    play_a_scene(table)
    table.test(hero=table.brakka)
    end(table, table.kaylia)
    table.start()
    filler = table.test()
    copies(filler, 100)
    pages = [
        (["history"], {}),
        (["history"], {"session": old.key}),
        (["history"], {"character": table.brakka.key}),
        (["history_totals"], {"session": old.key}),
        (["statistics"], {"session": old.key}),
        (["session", old], {}),
        (["ledger_csv", table.kaylia], {}),
    ]

    def steps(address, query):
        taken = []
        connection.connection.set_progress_handler(lambda: taken.append(1), 20)
        try:
            get(table, getattr(table, who), *address, **query).getvalue()
        finally:
            connection.connection.set_progress_handler(None, 0)
        return len(taken)

    short = [steps(*page) for page in pages]
    copies(filler, 3000)
    assert [(page, was, now) for page, was in zip(pages, short, strict=True) if (now := steps(*page)) > 1.3 * was] == []
