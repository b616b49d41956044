import re
from datetime import UTC, datetime
from html import unescape

import pytest

from campaign.feed.models import Entry
from campaign.models import GameSession
from rolls.services import corrections, rolling
from tests.history.support import copies, end, found, get, keys_on, rows_of, words_of
from tests.support.cast import HTMX, Table


def test_each_filter_narrows_and_they_combine(table):
    first = table.start()
    critical = table.test(typed=[13])
    end(table, state="complete")
    second = table.start()
    fumble = table.test("agility", hero=table.brakka, typed=[20])
    for_kaylia = table.test("agility", seat=table.master, difficulty=3, typed=[2])
    dice = rolling.type_line(table.ben, "2d6 scrap", "everyone")
    void = table.test(typed=[5])
    corrections.set_void(table.master, void, True)

    for query, expected in [
        ({}, [critical, fumble, for_kaylia, dice, void]),
        ({"session": first.key}, [critical]),
        ({"adventure": second.adventure.key}, [fumble, for_kaylia, dice, void]),
        ({"character": table.kaylia.key}, [critical, for_kaylia, void]),
        ({"player": table.ben.key}, [fumble, dice]),
        ({"tested": "Agility"}, [fumble, for_kaylia]),
        ({"outcome": "near_miss"}, [for_kaylia]),
        ({"outcome": "passed"}, [critical]),
        ({"outcome": "failed"}, [fumble, for_kaylia]),
        ({"outcome": "void"}, [void]),
        ({"kind": "dice"}, [dice]),
        ({"q": "SCRAP"}, [dice]),
        ({"q": "agility kaylia"}, [for_kaylia]),
        ({"tested": "Physique", "session": second.key}, [void]),
    ]:
        assert found(table, table.ana, **query) == expected, query
        links = [row["Link"] for row in rows_of(get(table, table.ana, "history_csv", **query))]
        assert links == [f"http://testserver{table.url('entry', entry)}" for entry in expected], query
        assert get(table, table.ana, "history_totals", **query).context["tally"].rolls == len(expected), query


@pytest.mark.parametrize(
    ("label", "search", "matches"),
    [
        ("Éloïse's door", "éLOÏSE'S", True),
        ("ДВЕРЬ", "дверь", True),
        ("Straße", "STRAßE", True),
        ("100% sure", "0%", True),
        ("1000 sure", "0%", False),
        ("é(x", "É(", True),
        ("éax", "é.x", False),
    ],
)
def test_search_ignores_case_and_takes_signs_literally(table, label, search, matches):
    entry = table.test(label=label)
    assert found(table, table.ana, q=search) == [entry] * matches


@pytest.mark.parametrize(
    "query",
    [{"session": "nonsense"}, {"since": "soon"}, {"until": "9999-12-31"}, {"q": "a" * 101}, {"q": "\0"}, {"kind": "x"}],
)
def test_a_senseless_filter_is_explained_and_matches_nothing(table, query):
    table.test()
    for name in ("history", "statistics"):
        page = get(table, table.ana, name, **query)
        assert 'class="error" role="alert"' in page.text and "No roll matches" in page.text
    assert table.client(table.ana).get(table.url("history_csv"), query).status_code == 422


@pytest.mark.parametrize("cursor", ["nonsense", "\0"])
def test_paging_from_an_unknown_roll_finds_no_page(table, cursor):
    assert table.client(table.ana).get(table.url("history"), {"before": cursor}).status_code == 404


def test_only_filters_that_may_read_everything_run_as_long_jobs(table):
    def path(name, **query):
        return get(table, table.ana, name, **query).request["PATH_INFO"]

    assert "/records/" in path("history", q="door")
    assert "/records/" not in path("history_search", q="", character=table.kaylia.key)


def test_totals_and_the_download_cover_every_page(table):
    copies(table.test(typed=[5]), 119)
    page = get(table, table.ana, "history")
    totals = table.client(table.ana).get(re.search(r'class="totals" hx-get="([^"]+)"', page.text)[1])
    assert len(keys_on(page)) == 50
    assert "120 rolls 120 of 120 passed" in words_of(totals)
    assert "The odds gave 78.0 successes" in words_of(totals)
    assert len(rows_of(get(table, table.ana, "history_csv"))) == 120


def test_paging_back_while_others_roll_neither_repeats_nor_skips(table):
    first = table.test()
    wanted = [first.key, *(entry.key for entry in copies(first, 130))]
    table.test("agility")
    page = get(table, table.ana, "history", tested="Physique")
    seen = keys_on(page)
    while older := re.search(r'hx-get="([^"]+before=[^"]+)"', page.text):
        table.test()
        page = table.client(table.ana).get(unescape(older[1]), headers=HTMX)
        seen += keys_on(page)
    assert seen == wanted[::-1]


def test_a_roll_after_midnight_belongs_to_its_sessions_day(db):
    table = Table(time_zone="America/New_York")
    session = table.start()
    early, late = table.test(), table.test()
    end(table)
    loose = table.test()
    GameSession.objects.filter(pk=session.pk).update(date="2026-03-06")
    for entry, hour in ((early, 0), (late, 5), (loose, 6)):
        Entry.objects.filter(pk=entry.pk).update(at=datetime(2026, 3, 7, hour, 30, tzinfo=UTC))

    assert found(table, table.ana, since="2026-03-06", until="2026-03-06") == [early, late]
    assert found(table, table.ana, since="2026-03-07") == [loose]
    assert "Friday 6 March 2026" in table.read(table.ana, "session", session)
    assert [(row["When"], row["Session"]) for row in rows_of(get(table, table.ana, "history_csv"))] == [
        ("2026-03-06 19:30:00", "2026-03-06"),
        ("2026-03-07 00:30:00", "2026-03-06"),
        ("2026-03-07 01:30:00", ""),
    ]


def test_a_rolls_link_shows_its_dice_odds_amendments_and_session(table):
    session = table.start()
    entry = table.test(mode="positive", typed=[4, 17])
    corrections.amend(table.master, entry, difficulty=5)
    page = get(table, table.ben, "entry", entry)
    assert "17 does not count" in words_of(page) and "64%" in words_of(page)
    assert "4 Success → Difficulty 5, Positive Die, 4 Near miss" in words_of(page)
    assert table.url("session", session) in page.text
