"""A campaign with very many characters, adventures or notes."""

import time
from dataclasses import replace
from datetime import timedelta

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.acts import Act
from campaign.models import Adventure, GameSession
from campaign.notes import services as notes
from campaign.notes.models import Note
from characters.adventures.models import Attendance
from characters.training.ratings import AbilityList
from characters.training.services import lists, xp
from tests.benchmark.bench import Party, report
from tests.benchmark.wire import Line
from tests.support.raiders import RaiderTable


async def limits(bench):
    await _long_lists(bench)
    table = RaiderTable()
    raiders = [table.tamsin, *(table.raider(table.master, f"Raider {number}") for number in range(198))]
    _xp(table, raiders)
    _formula_change(table)


async def _long_lists(bench, characters=40, adventures=300, note_count=2_000):
    party = Party(bench.port, characters)
    table, campaign = party.table, party.table.campaign
    for number in range(adventures):
        adventure = Adventure.objects.create(campaign=campaign, title=f"Salvage run {number}", state="complete")
        start = timezone.now() - timedelta(days=adventures - number)
        times = {"date": start.date(), "started_at": start, "ended_at": start + timedelta(hours=3)}
        session = GameSession.objects.create(campaign=campaign, adventure=adventure, **times)
        Attendance.objects.bulk_create(Attendance(session=session, character=hero) for hero in party.heroes)
    with transaction.atomic():
        act = Act.begin(table.master)
        for number in range(note_count):
            notes.create(act, Note(), f"What we heard at dock {number}", "The Cartel knows.")
    line = await Line.open(bench.port, party.sessions[-1])
    pages = {
        "adventures": f"Adventures, {adventures} with {characters} characters",
        "notes": f"Notes, {note_count:,} of them",
    }
    for name, measure in pages.items():
        report(measure, len((await line.read(table.url(name))).encode()) / 1000, "KB", at_most=150, note="uncompressed")
    line.close()


def _xp(table, raiders, few=4, many=40):
    counts = []
    for party in raiders[:few], raiders[few : few + many]:
        with CaptureQueriesContext(connection) as queries:
            xp.award(table.master, party, "WM", 1, "practice")
        counts.append(len(queries))
    note = f"{counts[0]}, then {counts[1]}"
    report(f"XP for {many} characters against {few}: more queries", counts[1] - counts[0], at_most=0, note=note)


def _formula_change(table):
    """Of Physical Vitality, which writes to every ledger. A service holds the campaign's lock from start to end."""
    vitality = AbilityList(table.campaign).definitions["PV"]
    revision = lists.Revision([replace(vitality, formula=f"{vitality.formula} + 2")])
    start = time.perf_counter()
    lists.revise(table.master, revision)
    seconds, characters = time.perf_counter() - start, table.campaign.game.sheets(table.campaign).count()
    report(f"A formula change, {characters} characters: under the lock", seconds, "s", at_most=1)
