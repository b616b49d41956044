"""The only code that changes a sheet. Call it inside an act, with rows read under that act's lock."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import QuerySet

from campaign.acts import Act
from campaign.feed.audiences import inherited_audience
from campaign.models import Audience, Entry, Figure
from campaign.prepared import prepared
from characters.models import Change, Holding, Ledgered

Row = TypeVar("Row", bound=Ledgered)


@dataclass(frozen=True)
class Edit:
    row: Ledgered
    values: Mapping[str, Any]


def set_to(row: Ledgered, **values: Any) -> Edit:
    return Edit(row, values)


def add_to(row: Ledgered, **deltas: int) -> Edit:
    return Edit(row, {name: getattr(row, name) + delta for name, delta in deltas.items()})


def opened(row: Ledgered, **values: Any) -> Edit:
    """Save a new row with its text, and return the edit that gives it its numbers."""
    numbers = {name: value for name, value in values.items() if not row.stats[name].is_text}
    for name in values.keys() - numbers.keys():
        setattr(row, name, values[name])
    row.save()
    return Edit(row, {"held": 1, **numbers} if isinstance(row, Holding) else numbers)


def figure_of(row: Ledgered) -> Figure:
    figure = row.figure if isinstance(row, Holding) else row
    assert isinstance(figure, Figure)
    return figure


@prepared
def _stored(model: type[Ledgered], *, pk: int) -> QuerySet[Any]:
    return model._default_manager.filter(pk=pk)


def fresh(act: Act, row: Row) -> Row:
    """Read a row again under the lock, and check that whoever acts may change it."""
    [row] = _stored(type(row), pk=row.pk)
    figure = figure_of(row)
    if not (isinstance(row, Holding) and hasattr(figure, "stash")):
        act.require_control(figure)
    return row


def record(act: Act, text: str, *edits: Edit, kind: str = "ledger", **fields: Any) -> Entry:
    """Apply edits, each within its bounds, as one entry. `fields` are the entry's, as for `Act.post`."""
    lines = [line for edit in edits for line in _apply(edit)]
    public = any(line.public for line in lines)
    if "figure" not in fields:
        fields["figure"] = figure_of(edits[0].row)
    adventure, about = fields.pop("adventure", None), fields.get("about")
    if "audience" not in fields:
        default = {"audience": Audience.EVERYONE if public else Audience.SHEET}
        fields |= inherited_audience(about) if about else default
    entry = act.post(kind, text, **fields)
    for line in lines:
        line.entry, line.adventure = entry, adventure
    Change.objects.bulk_create(lines)
    # The cause may be secret, but whoever can see the number must see it change.
    falls_or_rises = any(line.stat == "vitality" and 0 in (line.before, line.after) for line in lines)
    if entry.audience != Audience.EVERYONE and (public or falls_or_rises):
        act.signal(figure=entry.figure)
    elif entry.audience not in (Audience.EVERYONE, Audience.SHEET) and lines:
        act.signal(figure=entry.figure, audience=Audience.SHEET)
    return entry


def _apply(edit: Edit) -> list[Change]:
    """Every stat is visited, because lowering a maximum can lower the number under it."""
    row, lines = edit.row, []
    if unknown := edit.values.keys() - row.stats.keys():
        raise KeyError(f"{type(row).__name__} has no stat {unknown}")
    for name, stat in row.stats.items():
        before = getattr(row, name)
        after = edit.values.get(name, before)
        if not stat.is_text:
            low, high = row.bounds(name)
            after = max(low, min(high, int(after)))
        if after != before:
            values = (
                {"before_text": before, "after_text": after} if stat.is_text else {"before": before, "after": after}
            )
            described = {"stat": name, "label": row.label_of(name), "public": row.is_public(name)}
            lines.append(Change(**row.ledger_address(), **described, **values))
            setattr(row, name, after)
    if lines:
        row.save(update_fields=[line.stat for line in lines])
    return lines
