"""Ledgers as a spreadsheet: a row for each line that the viewer may read."""

from collections.abc import Iterator
from typing import Any

from campaign.downloads import id_batches
from campaign.feed.audiences import readable
from campaign.models import Figure
from campaign.seats.models import Seat
from characters.ledger.models import Change

COLUMNS = ["When", "Session", "Character", "By", "Why", "What", "Before", "After", "Change", "Undone"]


def batches(seat: Seat, figure: Figure) -> Iterator[list[list[Any]]]:
    lines = Change.objects.filter(readable(seat, "entry__"), figure=figure)
    lines = lines.moved()
    if not seat.runs(figure):
        lines = lines.filter(public=True)
    for ids in id_batches(lines):
        found = Change.objects.filter(pk__in=ids).select_related("entry__author", "entry__session")
        yield [_cells(seat, figure, line) for line in found if line.is_shown]


def _cells(seat: Seat, figure: Figure, line: Change) -> list[Any]:
    entry, stat = line.entry, line.definition
    values: list[Any] = [line.before, line.after, line.delta]
    if stat.is_text:
        values = [*line.shown_texts, ""]
    elif stat.words:
        values = [stat.words[line.before], stat.words[line.after], ""]
    when = f"{entry.at.astimezone(seat.campaign.zone):%Y-%m-%d %H:%M:%S}"
    day, author = entry.session and entry.session.date, entry.author and entry.author.name
    return [when, day, figure.name, author, entry.text, line.label, *values, "yes" if line.undone else ""]
