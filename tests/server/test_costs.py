"""The counts behind docs/performance.md."""

import re
from dataclasses import replace
from functools import partial
from itertools import count

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.feed.cards import Card
from campaign.live.events import Viewer, read_news
from characters.adventures.services import periods
from characters.combat.models import Opponent
from characters.combat.services import fights, opponents
from characters.games.solar_blades.ships.services import keeping as ships
from characters.gear import services as holdings
from characters.gear.models import Condition
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from characters.sheets.models import Character
from characters.tracks import services as tracks
from characters.training.ratings import AbilityList
from characters.training.services import lists, xp
from rolls.dice_source import Throw
from rolls.services import rolling
from tests.benchmark.bench import FLOOR, Party
from tests.benchmark.years import Years
from tests.companions.support import companion_of
from tests.ships.support import ship_of
from tests.support.cast import Table
from tests.support.raiders import PilotTable, RaiderTable
from tests.support.remote import Remote

pytestmark = pytest.mark.usefixtures("one_minute")


@pytest.fixture
def table(db):
    return Table()


def queries(work):
    work()
    with CaptureQueriesContext(connection) as made:
        work()
    return sum(bool(re.match("SELECT (?!pg_notify)|INSERT|UPDATE|DELETE", query["sql"])) for query in made)


def test_the_floor_asks_the_database_nothing(db, client):
    assert queries(lambda: client.get(FLOOR)) == 0


def test_a_roll_and_the_main_pages_take_few_queries_however_long_the_campaign(db):
    party = Party(port=0)
    table, years, counts = party.table, Years(party), []
    for entries in 600, 3000:
        years.grow_to(entries)
        counts.append(
            [
                queries(lambda: table.read(table.ana, "sheet", table.kaylia)),
                queries(lambda: table.read(table.master, "table")),
                queries(lambda: table.post(table.ana, "solar_blades:test", table.kaylia, attribute="physique")),
            ]
        )
    assert counts[0] == counts[1]
    assert all(count <= most for count, most in zip(counts[0], [10, 25, 11], strict=True)), counts


def steps(work, *arguments, **data):
    """Counts what shows a scan: SQLite's instructions in hundreds, or the entries and ledger lines PostgreSQL reads."""
    if connection.vendor == "postgresql":
        before = rows_read()
        work(*arguments, **data)
        return rows_read() - before
    counted = []
    connection.connection.set_progress_handler(lambda: counted.append(1), 100)
    work(*arguments, **data)
    connection.connection.set_progress_handler(None, 0)
    return len(counted)


def rows_read():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables "
            "WHERE relname IN ('campaign_entry', 'characters_change')"
        )
        return cursor.fetchone()[0]


def test_a_dormant_campaign_does_not_pay_for_a_busy_one(table):
    Years(Party(port=0)).grow_to(30_000)
    # PostgreSQL settles on a plan after five runs.
    for _ in range(7):
        counts = [steps(table.read, table.ana, *page) for page in (["sheet", table.kaylia], ["table"])]
    assert max(counts) < 1000, counts


@pytest.mark.sqlite
def test_the_database_works_no_harder_for_a_campaign_ten_times_as_long(db):
    party = Party(port=0)
    table, years, found = party.table, Years(party), {}
    never_rolled = table.hero(table.join("Cleo"), name="Vex")
    for entries in 2_000, 20_000:
        session = years.grow_to(entries)
        for seat, hero in (table.master, table.kaylia), (table.ana, table.kaylia), (never_rolled.player, never_rolled):
            for page in ["sheet", hero], ["table"], ["session", session], ["history"]:
                found.setdefault((seat.name, page[0]), []).append(steps(table.read, seat, *page))
        rolling = steps(table.post, table.ana, "solar_blades:test", table.kaylia, attribute="physique")
        found.setdefault("rolling", []).append(rolling)
    assert {what: (short, long) for what, (short, long) in found.items() if long > 1.5 * short + 10} == {}


def test_a_roll_is_read_once_and_rendered_once_for_each_kind_of_viewer(table, monkeypatch):
    crowd = [table.master, table.ana, *(table.join(f"Player {number}") for number in range(10))]
    entry, rendered_for, render = table.test(), [], Card.html
    monkeypatch.setattr(Card, "html", lambda card: rendered_for.append(card.seat.name) or render(card))
    viewers = [Viewer(seat.key, seat, entry.id - 1) for seat in crowd]
    assert queries(lambda: read_news(entry.campaign_id, viewers, people=False)) == 1
    # `queries` does the work twice.
    assert rendered_for == ["Olga", "Ana", "Player 0"] * 2


def test_a_first_visit_is_small_and_its_files_are_cached_for_good(transactional_db, server):
    table = Table()
    ana = Remote(server, table.ana)
    ana.headers["Accept-Encoding"] = "gzip"
    page = ana.get(table.url("sheet", table.kaylia))
    paths = re.findall(r'<(?:script|link|img)\b[^>]*\b(?:src|href)="([^"]+)"', page.text)
    assert len(paths) > 3
    assert all(path.startswith("/static/") for path in paths)
    files = [ana.get(path) for path in paths]
    assert all("immutable" in file.headers["Cache-Control"] for file in files)
    assert sum(each.num_bytes_downloaded + len(str(each.headers.raw)) for each in [page, *files]) <= 100_000


@pytest.mark.parametrize("make", [Table, PilotTable, RaiderTable])
@pytest.mark.parametrize("in_session", [False, True])
def test_a_sheet_takes_at_most_ten_queries(db, make, in_session):
    table = make()
    character = table.ana.figures.get()
    if in_session:
        table.start()
        fights.set_order(table.master, [table.opponent(), character])
        opponents.share_numbers(table.master, Opponent.objects.get(), True)
    rolling.roll_dice(table.ana, "2d6", Throw(), character)
    for seat in table.ana, table.master:
        assert queries(partial(table.read, seat, "sheet", character)) <= 10 + seat.is_master


@pytest.mark.parametrize(("make", "has_ship"), [(Table, True), (PilotTable, False), (RaiderTable, False)])
def test_a_sheet_in_a_fight_with_a_companion_a_track_and_a_ship_takes_ten_queries(db, make, has_ship):
    table = make()
    character = Character.objects.get(player=table.ana)
    played = table.play(character)
    table.start()
    fights.set_order(table.master, [table.opponent(), character])
    opponents.share_numbers(table.master, Opponent.objects.get(), True)
    companion_of(table, character)
    tracks.put(table.master, "The fuse", 6, is_open=True)
    if has_ship:
        ships.take_station(table.ana, ship_of(table), table.kaylia, "gunner")
    assert queries(partial(table.read, table.ana, "sheet", character)) == 10
    page = table.read(table.ana, "sheet", character)
    assert all(each in page for each in ("Rivet", "The fuse", f"Last time</small> {played.title}"))
    assert ("Moth <small>gunner</small>" in page) == has_ship


@pytest.mark.parametrize("make", [Table, RaiderTable])
def test_companions_cost_a_sheet_one_query_however_many(db, make):
    table = make()
    character = Character.objects.get(player=table.ana)
    counts = [queries(partial(table.read, table.ana, "sheet", character))]
    for name in "Rivet", "Bolt", "Nut":
        holdings.add(table.master, companion_of(table, character, name), Condition, {"name": f"{name} is rusty"})
        counts.append(queries(partial(table.read, table.ana, "sheet", character)))
    assert counts[1:] == [counts[0] + 1] * 3
    page = table.read(table.ana, "sheet", character)
    assert "Bolt is rusty" in page and page.count("Zap") >= 3


def test_a_new_day_takes_no_more_queries_for_all_the_opponents_who_once_had_conditions(table):
    counts = []
    for more in 1, 6:
        for foe in [table.opponent() for _ in range(more)]:
            holdings.add(table.master, foe, Condition, {"name": "Exposed", "until": "fight"})
            opponents.put_away(table.master, [foe])
        counts.append(queries(partial(periods.new_day, table.master)))
    assert counts[0] == counts[1]
    assert not Condition.objects.filter(held=1).exists()


def test_xp_and_formulas_take_no_more_queries_for_a_larger_party(db):
    table, counts, numbers = RaiderTable(), [], count(1)
    party, vitality = [table.tamsin], AbilityList(table.campaign).definitions["PV"]

    def revise():
        lists.revise(table.master, lists.Revision([replace(vitality, formula=f"ST + {next(numbers)}")]))

    for size in 3, 12:
        party += [table.raider(table.master, f"Spare {number}") for number in range(len(party), size)]
        counts.append([queries(partial(xp.award, table.master, party, "WM", 20, "practice")), queries(revise)])
    assert counts[0] == counts[1]
    assert audit(table.campaign) == []


def test_damage_is_rendered_once_for_all_bystanders(table, monkeypatch):
    crowd = [table.master, table.ana, *(table.join(f"Player {number}") for number in range(10))]
    entry, rendered_for, render = sheets.damage(table.master, table.kaylia, 3), [], Card.html
    monkeypatch.setattr(Card, "html", lambda card: rendered_for.append(card.seat.name) or render(card))
    read_news(entry.campaign_id, [Viewer(seat.key, seat, entry.id - 1) for seat in crowd], people=False)
    assert rendered_for == ["Olga", "Ana", "Player 0"]
