"""The sections of docs/performance.md that need no file of their own."""

import asyncio
import gzip
import re
from functools import partial
from statistics import median, quantiles
from typing import NamedTuple

from django.urls import reverse

from campaign.models import Campaign
from starledger.transfer.models import Import
from tests.benchmark.bench import FLOOR, Party, report
from tests.benchmark.wire import PATIENCE_SECONDS, Line, timed
from tests.benchmark.years import Years
from tests.support.cast import BareTable
from tests.support.remote import Remote, session_cookie
from tests.support.server import wait_until

# A roll that takes longer than this has been stalled, and a download that takes more memory is not flat.
STALL_MS = 250
FLAT_MB = 10


def p95(timings):
    return quantiles(timings, n=20)[-1]


async def idle(bench):
    report("Idle server, after some play (largest process)", max(bench.megabytes()), "MB", at_most=90)


async def tap(bench):
    timings, floor = await bench.taps(bench.party)
    middle, limit = median(timings), 12 if bench.on_postgres else 8
    note = f"{middle:.2f} ms; floor {floor:.2f} ms"
    report("Tap to the last of six screens, median", middle / floor, "x floor", at_most=limit, note=note)
    report("Tap to the last of six screens, p95", p95(timings) / middle, "x median", at_most=2)


async def throughput(bench):
    party, each = bench.party, bench.samples // 10
    players, strangers = await party.lines(), [await Line.open(bench.port) for _ in range(6)]

    async def per_second(lines, count, ask):
        async def keep_asking(number, line):
            for _ in range(count):
                await ask(line, number)

        elapsed = await timed(asyncio.gather(*(keep_asking(*client) for client in enumerate(lines))))
        return len(lines) * count / elapsed * 1000

    floors, rolls = [], []
    for _ in range(5):
        floors.append(await per_second(strangers, 4 * each, lambda line, _: line.get(FLOOR)))
        rolls.append(await per_second(players, each, party.roll))
    note = f"{median(rolls):.0f} a second; floor {median(floors):.0f}"
    report("Rolls per second, six clients", median(rolls) / median(floors), "x floor", at_least=0.12, note=note)


async def sheet(bench):
    party = bench.party
    line, path = await Line.open(bench.port, party.sessions[0]), party.table.url("sheet", party.table.kaylia)
    timings, floor = await bench.against_floor(lambda: timed(line.get(path)))
    note = f"{median(timings):.2f} ms; floor {floor:.2f} ms"
    limit = 12 if bench.on_postgres else 7
    report("A character sheet", median(timings) / floor, "x floor", at_most=limit, note=note)


async def visit(bench):
    party = bench.party
    line = await Line.open(bench.port, party.sessions[0])
    page = await line.get(party.table.url("sheet", party.table.kaylia))
    size, lasting = len(line.head) + len(page), 0
    files = re.findall(r'<(?:script|link|img)\b[^>]*\b(?:src|href)="([^"]+)"', gzip.decompress(page).decode())
    local = [path for path in files if path.startswith("/static/")]
    for path in local:
        size += len(await line.get(path)) + len(line.head)
        lasting += "immutable" in line.header("cache-control")
    report("First visit to a sheet", size / 1000, "KB", at_most=100, note=f"{1 + len(files)} requests")
    report("First visit: files from another host", len(files) - len(local), at_most=0)
    report("First visit: files not cached for good", len(files) - lasting, at_most=0)


async def crowd(bench, people=50, rolls_each=20):
    party = Party(bench.port, people - 1)
    lines, before = await party.lines(), party.table.campaign.entries.filter(kind="roll").count()

    async def keep_rolling(number, line):
        return [await party.roll(line, number) for _ in range(rolls_each)]

    async def keep_hearing(screen):
        heard = []
        while len(heard) < people * rolls_each:
            heard += await screen.hear_entries()
        return heard

    async with party.watched(people) as screens, asyncio.timeout(PATIENCE_SECONDS):
        hearing = asyncio.gather(*map(keep_hearing, screens))
        acknowledged = await asyncio.gather(*(keep_rolling(*client) for client in enumerate(lines)))
        heard = await hearing
    entries = party.table.campaign.entries.filter(kind="roll").order_by("id")
    stored = list(entries.values_list("key", flat=True))[before:]
    faults = len({key for keys in acknowledged for key in keys} ^ set(stored)) + abs(len(stored) - people * rolls_each)
    report(f"{people} people at once: rolls lost or doubled", faults, at_most=0, note=f"{len(stored)} rolls, no error")
    report(f"{people} people at once: screens out of step", sum(keys != stored for keys in heard), at_most=0)


async def streams(bench, tables=200, tabs=5):
    others = [BareTable("solar_blades", f"Table {number}") for number in range(tables)]
    seats = [
        (each.url("stream"), session_cookie(seat)) for each in others for seat in (each.master, each.ana, each.ben)
    ]
    quiet, quiet_floor = await bench.taps(bench.party)
    megabytes, threads, connections = sum(bench.megabytes()), bench.threads(), bench.database_connections()
    lines = []
    for path, session in seats * tabs:
        lines.append(await Line.open(bench.port, session))
        await lines[-1].listen(path)
    await asyncio.sleep(2)
    name = f"{len(lines):,} idle streams"
    report(f"{name}: memory", (sum(bench.megabytes()) - megabytes) * 1000 / len(lines), "KB each", at_most=50)
    report(f"{name}: more threads", bench.threads() - threads, at_most=0, note=f"{threads} before")
    added = bench.database_connections() - connections
    report(f"{name}: more database connections", added, at_most=0, note=f"{connections} before")
    busy, busy_floor = await bench.taps(bench.party)
    note = f"{median(quiet):.2f} ms, then {median(busy):.2f} ms; floor {quiet_floor:.2f}, then {busy_floor:.2f}"
    report(f"{name}: tap latency", median(busy) / median(quiet), "x", at_most=1.5, note=note)
    for line in lines:
        line.close()
    await asyncio.sleep(2)


async def size(bench, small=5_000, large=500_000):
    party = Party(bench.port)
    table, years, found = party.table, Years(party), {}
    for entries in small, large:
        session = years.grow_to(entries)
        pages = {
            "the sheet": table.url("sheet", table.kaylia),
            "the table": table.url("table"),
            "a session's page": table.url("session", session),
            "a page of history": table.url("history"),
        }
        # A player's queries differ from a game master's, so each timing is of one visit by each.
        lines = [await Line.open(bench.port, party.sessions[number]) for number in (0, -1)]
        for name, path in pages.items():
            visits = [sum([await timed(line.get(path)) for line in lines]) / 2 for _ in range(bench.samples // 10)]
            found[name, entries] = median(visits)
        found["rolling", entries] = median((await bench.taps(party))[0])
    for name in "rolling", *pages:
        before, after = found[name, small], found[name, large]
        note = f"{before:.1f} ms, then {after:.1f} ms"
        report(f"{large:,} entries against {small:,}: {name}", after / before, "x", at_most=1.5, note=note)


async def jobs(bench, small=5_000, large=50_000):
    party = Party(bench.port)
    table, years, found, master = party.table, Years(party), {}, party.sessions[-1]
    paths = {
        "totals": table.url("history_totals"),
        "search": table.url("history_search") + "?q=nowhere",
        "statistics": table.url("statistics"),
        "rolls as CSV": table.url("history_csv"),
        "export": table.url("export_campaign"),
    }
    for entries in small, large:
        years.grow_to(entries)
        line = await Line.open(bench.port, master)
        for name, path in paths.items():
            found[name, entries] = await _beside_rolls(bench, partial(line.get, path), times=3)
        importing = partial(asyncio.to_thread, _import, bench.server, master, await line.get(paths["export"]))
        found["import", entries] = await _beside_rolls(bench, importing, times=1)
    for name in *paths, "import":
        before, after = found[name, small], found[name, large]
        note = f"{before.time:.0f} ms, then {after.time:.0f} ms"
        report(f"{large:,} entries against {small:,}: {name}", after.time / before.time, "x", at_most=12, note=note)
        note = f"median {median(after.rolls):.0f} ms, of {len(after.rolls)}"
        report("  slowest roll at another table meanwhile", max(after.rolls), "ms", at_most=STALL_MS, note=note)
        if name in ("rolls as CSV", "export"):
            report("  rise in memory", after.rise, "MB", at_most=FLAT_MB, note=f"{before.rise:.1f} MB for {small:,}")


class Job(NamedTuple):
    time: float
    rolls: list[float]
    rise: float


async def _beside_rolls(bench, job, times):
    """The job's best time, those of the rolls made at another table meanwhile, and the peak rise in memory."""
    line, memory = await Line.open(bench.port, bench.party.sessions[0]), [sum(bench.megabytes())]
    timings, rolls = [], []
    for _ in range(times):
        running = asyncio.create_task(timed(job()))
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not running.done():
                rolls.append(await timed(bench.party.roll(line)))
                await asyncio.wait([running], timeout=0.1)
                memory.append(sum(bench.megabytes()))
        timings.append(running.result())
    line.close()
    return Job(min(timings), rolls, max(memory) - memory[0])


def _import(server, session, file):
    imported = Campaign.objects.filter(imported_at__isnull=False, deleted_at=None)
    before = imported.count()
    with Remote(server, session) as remote:
        assert remote.post(reverse("import_campaign"), files={"file": file}).is_redirect
    wait_until(lambda: not Import.objects.unfinished().exists(), PATIENCE_SECONDS)
    assert imported.count() == before + 1, Import.objects.latest("id").error
