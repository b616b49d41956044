"""A large library must not slow play down."""

import gzip
from statistics import median

from characters.library.models import LibraryOpponent
from rolls.tables.models import RandomTable
from tests.benchmark.bench import Party, report
from tests.benchmark.wire import Line, timed


def fill(campaign, opponents=2_000, tables=500):
    attacks = [{"name": name, "damage": "1d6+1", "against": "agility"} for name in ("Claw", "Bite")]
    values = {"rank": 3, "vitality": "3d6", "attacks": attacks, "notes": "Lurks in the vents. " * 10}
    LibraryOpponent.objects.bulk_create(
        LibraryOpponent(campaign=campaign, name=f"Vent Lurker {number}", **values) for number in range(opponents)
    )
    rows = [[face, face, f"1d6 [[Vent Lurker {face}]] behind a hatch"] for face in range(1, 21)]
    RandomTable.objects.bulk_create(
        RandomTable(campaign=campaign, name=f"Deck {number}", dice="1d20", rows=rows) for number in range(tables)
    )


async def library(bench):
    empty, full = Party(bench.port), Party(bench.port)
    fill(full.table.campaign)
    lines = {party: await Line.open(bench.port, party.sessions[-1]) for party in (empty, full)}
    asks = {"the table": lambda party: lines[party].get(party.table.url("table"))}
    asks["a roll"] = lambda party: party.roll(lines[party])
    for name, ask in asks.items():
        # In turns, so that both meet the same machine.
        pairs = [(await timed(ask(empty)), await timed(ask(full))) for _ in range(bench.samples // 4)]
        before, after = map(median, zip(*pairs, strict=True))
        note = f"{before:.1f} ms, then {after:.1f} ms"
        report(f"2,000 opponents and 500 tables: {name}", after / before, "x empty", at_most=1.2, note=note)
    for name, address in ("a library page", "library"), ("the dialog to pick from", "bring_from_library"):
        elapsed = await timed(lines[full].get(full.table.url(address)))
        size = len(gzip.decompress(await lines[full].get(full.table.url(address))))
        report(f"  {name}, uncompressed", size / 1000, "KB", at_most=150, note=f"{elapsed:.0f} ms")
    for line in lines.values():
        line.close()
