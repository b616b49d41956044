from collections.abc import Iterator
from typing import Any

from campaign.downloads import id_batches
from campaign.seats.models import Seat
from rolls.history.filters import Selection
from rolls.history.sides import with_sides
from rolls.kinds import ROLL_KINDS
from rolls.models import Mode, Outcome
from rolls.presenters import rolls_for

FIELDS = {
    "When": "entry__at",
    "Session": "entry__session__date",
    "Adventure": "entry__session__adventure__title",
    "Character": "entry__figure__name",
    "Player": "entry__author__name",
    "Kind": "kind",
    "Tested": "tested",
    "Label": "label",
    "Score": "score",
    "Difficulty": "shown_difficulty",
    "Die": "mode",
    "Notation": "notation",
    "Faces": "dice",
    "Chosen face": "chosen",
    "Total": "total",
    "Outcome": "shown_outcome",
    "Chance": "shown_chance",
    "Cost": "cost",
    "Real dice": "typed",
    "Void": "entry__struck",
    "Audience": "entry__audience",
    "Link": "entry__key",
    "Opponent": "by_opponent",
}
OUTCOMES = dict(Outcome.choices)


def batches(selection: Selection, entries_url: str) -> Iterator[list[list[Any]]]:
    seat = selection.seat
    for ids in id_batches(selection.entries):
        found = with_sides(rolls_for(seat)).filter(pk__in=ids).order_by("pk").values_list(*FIELDS.values())
        yield [_cells(seat, dict(zip(FIELDS, values, strict=True)), entries_url) for values in found]


def _cells(seat: Seat, row: dict[str, Any], entries_url: str) -> list[Any]:
    kind, faces = ROLL_KINDS[row["Kind"]], [face for _, face, _ in row["Faces"]]
    row |= {
        "When": f"{row['When'].astimezone(seat.campaign.zone):%Y-%m-%d %H:%M:%S}",
        "Kind": kind.title,
        "Die": "" if row["Die"] == Mode.PLAIN else Mode(row["Die"]).label,
        "Faces": " ".join(map(str, faces)),
        "Chosen face": faces[row["Chosen face"]] if kind.paired_die or len(faces) == 1 else "",
        "Outcome": OUTCOMES.get(row["Outcome"], ""),
        "Chance": "" if row["Chance"] is None else round(row["Chance"], 6),
        **{column: "yes" if row[column] else "" for column in ("Real dice", "Void", "Opponent")},
        "Link": f"{entries_url}{row['Link']}/",
    }
    return list(row.values())
