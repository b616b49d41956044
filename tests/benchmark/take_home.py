"""A year of weekly play makes a small file, and writing it keeps nobody waiting."""

import asyncio
import time
from statistics import median

import httpx
from django.conf import settings

from tests.benchmark.bench import Party, report
from tests.benchmark.wire import Line, timed
from tests.benchmark.years import Years


async def take_home(bench, sessions=52):
    party = Party(bench.port)
    table = party.table
    Years(party).grow_to(table.campaign.entries.count() + 200 * (sessions - 1))
    line, sheet = await Line.open(bench.port, party.sessions[1]), table.url("sheet", table.brakka)
    quiet = median([await timed(line.get(sheet)) for _ in range(20)])
    address = f"http://127.0.0.1:{bench.port}{table.url('take_home')}"
    for who, session in ("a player", party.sessions[0]), ("a game master", party.sessions[-1]):
        start, meanwhile = time.monotonic(), []
        options = {"cookies": {settings.SESSION_COOKIE_NAME: session}, "trust_env": False, "timeout": 60}
        fetching = asyncio.create_task(asyncio.to_thread(httpx.get, address, **options))
        while not fetching.done():
            meanwhile.append(await timed(line.get(sheet)))
            await asyncio.wait([fetching], timeout=0.25)
        file = fetching.result().raise_for_status().content
        note = f"{table.campaign.sessions.count()} sessions, in {time.monotonic() - start:.1f} s"
        report(f"A year's file for {who}", len(file) / 1e6, "MB", at_most=5, note=note)
        report("Another's sheet while it is written", median(meanwhile), "ms", note=f"{quiet:.1f} ms before")
    line.close()
