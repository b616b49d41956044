"""What one Damage costs the server, with all that the open pages then fetch."""

import asyncio
import re
from statistics import median

from tests.benchmark.bench import Party, report
from tests.benchmark.wire import PATIENCE_SECONDS, Line, timed


class OpenPage:
    """Listens to its stream, and fetches itself again when `static/js/live.js` would."""

    @classmethod
    async def open(cls, party, session, path):
        page = cls()
        page.path, page.fetches = path, 0
        page.line, page.stream = await Line.open(party.port, session), await Line.open(party.port, session)
        html = await page.line.read(path)
        listed = re.search(r'data-figures="(.*?)"', html, re.DOTALL)
        page.figures = listed[1].split() if listed else None
        page.histories = re.findall(r'data-history="(.*?)"', html)
        await page.stream.listen(party.table.url("stream"))
        return page

    def is_outdated_by(self, entry):
        figures = [key for key in entry["figures"] if self.figures is None or key in self.figures]
        return entry["stale"] or figures or any(key in self.histories for key in entry["histories"])

    async def follow(self):
        if any(map(self.is_outdated_by, await self.stream.next_entries())):
            self.fetches += 1
            await self.line.get(self.path, "X-Refresh: 1\r\n")

    def close(self):
        self.line.close()
        self.stream.close()


async def damage(bench):
    for screens in 6, 30:
        await _with_screens(bench, screens)


async def _with_screens(bench, screens):
    """The game master is at the table, and every player at their own sheet."""
    party = Party(bench.port, screens - 1)
    table = party.table
    paths = [*(table.url("sheet", hero) for hero in party.heroes), table.url("table")]
    pages = [await OpenPage.open(party, *each) for each in zip(party.sessions, paths, strict=True)]
    player, master = [await Line.open(bench.port, party.sessions[number]) for number in (0, -1)]

    async def until_all_show(act):
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await timed(asyncio.gather(act, *(page.follow() for page in pages)))

    rolls, hits, fetches = [], [], []
    for _ in range(bench.samples // 10):
        rolls.append(await until_all_show(party.roll(player)))
        before = sum(page.fetches for page in pages)
        hits.append(await until_all_show(master.act(table.url("damage", table.kaylia), "quick=1")))
        fetches.append(sum(page.fetches for page in pages) - before)
        await until_all_show(master.act(table.url("heal", table.kaylia), "quick=1"))
    name, note = f"One Damage, {screens} pages open", f"{median(hits):.1f} ms; a roll {median(rolls):.1f} ms"
    report(f"{name}: server time", median(hits) / median(rolls), "x a roll", at_most=4, note=note)
    # Only the character's sheet and the table show the number.
    report(f"{name}: pages fetched again", max(fetches), at_most=2)
    for each in *pages, player, master:
        each.close()
