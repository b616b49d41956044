"""A search of a long campaign takes little longer than a sheet."""

from statistics import median

from campaign.chat.services import say
from campaign.notes.models import Handout, Note
from campaign.notes.public_words import store_public_words
from tests.benchmark.bench import Party, report
from tests.benchmark.wire import Line, timed
from tests.benchmark.years import Years, analyze

# The first is in every note and one entry in twenty, and the second in one entry in five.
WORDS = {"a common word": "airlock", "a common roll": "physique", "a rare word": "zebulon", "a missing word": "xyzzy"}
WORDS["a word in remarks"] = "trap"


def write_notes(table, count):
    """Every other one is shared, and all have a private remark."""
    campaign = table.campaign
    text = "The crew waits by the airlock while dock hands argue over cargo. " * 20 + "%% It is a trap. %%"
    notes = Note.objects.bulk_create(
        Note(campaign=campaign, author=table.master, title=f"Deck {number}", text=f"{text} Berth b{number}.")
        for number in range(count)
    )
    store_public_words(notes)
    for note in notes[::2]:
        entry = campaign.entries.create(kind="handout", author=table.master, quiet=True)
        Handout.objects.create(entry=entry, note=note, read_only=True)


async def search(bench, notes=2_000, entries=500_000):
    party = Party(bench.port)
    table = party.table
    say(table.master, "The smuggler is called Zebulon.")
    write_notes(table, notes)
    Years(party).grow_to(entries)
    analyze()
    sheet, address = table.url("sheet", table.kaylia), table.url("search")
    for who, session in ("a player", party.sessions[0]), ("a game master", party.sessions[-1]):
        line = await Line.open(bench.port, session)
        for name, word in WORDS.items():
            # In turns, so that both meet the same machine.
            paths = sheet, f"{address}?q={word}"
            pairs = [[await timed(line.get(path)) for path in paths] for _ in range(bench.samples // 10)]
            floor, taken = map(median, zip(*pairs, strict=True))
            note = f"{taken:.1f} ms against {floor:.1f} ms"
            report(f"Search by {who}: {name}", taken / floor, "x sheet", at_most=3, note=note)
        line.close()
