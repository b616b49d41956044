"""What the sections share: the server, a table of six, the floor and the report."""

import asyncio
import statistics
from contextlib import asynccontextmanager

import psutil
from django.db import connection

from tests.benchmark.wire import PATIENCE_SECONDS, Line, timed
from tests.support.cast import Table
from tests.support.remote import session_cookie

# A view that does nothing, with no login or database, behind all the same middleware.
FLOOR = "/healthz"
ROUND = 25


class Party:
    """A game master and `players` who have a character each, in a running game session."""

    def __init__(self, port, players=5):
        self.port, self.table = port, Table()
        table = self.table
        self.heroes = [table.kaylia, table.brakka]
        self.heroes += [table.hero(table.join(f"Player {n}"), name=f"Hero {n}") for n in range(players - 2)]
        table.give(table.kaylia, "Blaster", "Pistol")
        table.give(table.kaylia, "Rope")
        table.start()
        self.sessions = [session_cookie(seat) for seat in [*(hero.player for hero in self.heroes), table.master]]
        # The game master rolls for the first character.
        self.tests = [table.url("solar_blades:test", hero) for hero in [*self.heroes, table.kaylia]]

    async def lines(self):
        return [await Line.open(self.port, session) for session in self.sessions]

    async def roll(self, line, number=0):
        await line.act(self.tests[number], "attribute=physique&difficulty=2")
        return line.header("x-card")

    @asynccontextmanager
    async def watched(self, screens=6):
        lines = (await self.lines())[-screens:]
        for line in lines:
            await line.listen(self.table.url("stream"))
        yield lines
        for line in lines:
            line.close()

    async def tap_to_screens(self, line, screens):
        """Milliseconds from sending an Attribute Test until the last screen has its card."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            rolling = asyncio.create_task(self.roll(line))
            elapsed = await timed(_all_hear(screens))
            await rolling
        return elapsed


async def _all_hear(screens):
    for screen in screens:
        await screen.hear_entries()


class Bench:
    def __init__(self, server, samples, on_postgres):
        self.server, self.port, self.samples, self.on_postgres = server, server.port, samples, on_postgres
        self.party = Party(self.port)

    async def warm_up(self):
        """So that templates are compiled and threads started, in every worker."""
        party = self.party
        for _ in range(3):
            async with party.watched() as screens:
                for line in await party.lines():
                    await line.get(party.table.url("table"))
                    line.close()
                line = await Line.open(self.port, party.sessions[0])
                await line.get(party.table.url("sheet", party.table.kaylia))
                for _ in range(15):
                    await party.tap_to_screens(line, screens)

    async def against_floor(self, sample):
        """The timings from `sample`, and the floor's median. They take turns, so both meet the same machine."""
        stranger, timings, floor = await Line.open(self.port), [], []
        while len(timings) < self.samples:
            floor += [await timed(stranger.get(FLOOR)) for _ in range(ROUND)]
            timings += [await sample() for _ in range(ROUND)]
        stranger.close()
        return timings, statistics.median(floor)

    async def taps(self, party):
        async with party.watched() as screens:
            line = await Line.open(self.port, party.sessions[0])
            return await self.against_floor(lambda: party.tap_to_screens(line, screens))

    @property
    def processes(self):
        first = psutil.Process(self.server.process.pid)
        return [first, *first.children(recursive=True)]

    def megabytes(self):
        return [process.memory_info().rss / 1e6 for process in self.processes]

    def threads(self):
        return sum(process.num_threads() for process in self.processes)

    def database_connections(self):
        if not self.on_postgres:
            return sum(file.path.endswith(".sqlite3") for process in self.processes for file in process.open_files())
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()")
            return cursor.fetchone()[0]


def report(measure, figure, unit="", *, at_most=None, at_least=None, note=""):
    target = ""
    if at_most is not None:
        target = f"at most {at_most:g}: {'met' if figure <= at_most else 'MISSED'}"
    elif at_least is not None:
        target = f"at least {at_least:g}: {'met' if figure >= at_least else 'MISSED'}"
    shown = f"{figure:.0f}" if figure >= 100 else f"{figure:.3g}"
    print(f"{measure:<50} {shown:>6} {unit:<9} {target:<22} {note}".rstrip(), flush=True)
