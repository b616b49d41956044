"""The only code that changes a sheet. Call it inside an act, with rows read under that act's lock."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from campaign.acts import Act
from campaign.feed.audiences import inherited_audience
from campaign.feed.models import Audience, Entry
from campaign.models import Figure
from characters.gear.models import Holding
from characters.ledger.book import Book, Difference, save_books
from characters.ledger.models import Change, Ledgered
from characters.ledger.operations import Add, Expect, Open, Operation, Resize, Set
from characters.ledger.replay import apply_lines
from characters.ledger.signals import lines_written

Row = TypeVar("Row", bound=Ledgered)


@dataclass(frozen=True)
class Edit:
    """What is asked of one row: operations, each with its stat and its number or text."""

    row: Ledgered
    steps: Sequence[tuple[Operation, str, Any]]


class By(int):
    """A number typed with a sign. It is a change to the value, not a new one."""


def ask(row: Ledgered, operation: Operation, stat: str = "", asked: int = 0) -> Edit:
    return Edit(row, [(operation, stat, asked)])


def set_to(row: Ledgered, **values: Any) -> Edit:
    if unknown := values.keys() - row.stats.keys():
        raise KeyError(f"{type(row).__name__} has no stat {unknown}")
    in_order = [(name, values[name]) for name in row.stats if name in values]
    return Edit(row, [(Add() if isinstance(value, By) else Set(), name, value) for name, value in in_order])


def real_changes(row: Any, values: dict[str, Any]) -> dict[str, Any]:
    """Those of a form's values that ask for something else than the row has."""
    return {
        name: value for name, value in values.items() if value != (0 if isinstance(value, By) else getattr(row, name))
    }


def add_to(row: Ledgered, **deltas: int) -> Edit:
    return set_to(row, **{name: By(delta) for name, delta in deltas.items()})


def expect(row: Ledgered, stat: str, value: int, refusal: str) -> Edit:
    return ask(row, Expect(refusal), stat, value)


def set_with_maximum(row: Any, values: dict[str, Any]) -> list[Edit]:
    """As `set_to`, but a new maximum Vitality leaves the same wounds."""
    edits = [set_to(row, **{name: value for name, value in values.items() if name != "max_vitality"})]
    if (maximum := values.get("max_vitality")) is not None:
        maximum = max(1, maximum + row.max_vitality) if isinstance(maximum, By) else maximum
        edits.append(ask(row, Resize(), "max_vitality", maximum))
    return edits


def opened(row: Ledgered, **values: Any) -> Edit:
    """Save a new row with its text, and return the edit that gives it its numbers."""
    numbers = {name: int(value) for name, value in values.items() if not row.stats[name].is_text}
    for name in values.keys() - numbers.keys():
        setattr(row, name, values[name])
    row.save()
    first = [(Open(), "held", 1)] if isinstance(row, Holding) else []
    return Edit(row, [*first, *set_to(row, **{name: value for name, value in numbers.items() if value}).steps])


def figure_of(row: Ledgered) -> Figure:
    figure = row.figure if isinstance(row, Holding) else row
    assert isinstance(figure, Figure)
    return figure


def fresh(act: Act, row: Row) -> Row:
    """Read a row again under the lock, and check that whoever acts may change it."""
    row = type(row)._default_manager.get(pk=row.pk)
    act.require_control(figure_of(row))
    return row


def record_edits(act: Act, text: str, *edits: Edit, kind: str = "ledger", **fields: Any) -> Entry:
    """Apply edits as one entry. `fields` are the entry's, as for `Act.post`."""
    return post(act, text, apply(act, edits), kind=kind, **{"figure": figure_of(edits[0].row)} | fields)


def apply(act: Act, edits: Iterable[Edit], books: dict[int, Book] | None = None) -> list[Change]:
    """Change the rows, and return the unsaved lines that say so. Pass `books` to read the operations' notes."""
    books = {} if books is None else books
    asking: dict[int, list[Change]] = defaultdict(list)
    for edit in edits:
        figure_id = edit.row.ledger_address()["figure_id"]
        books.setdefault(figure_id, Book(act.campaign, figure_id)).adopt(edit.row)
        asking[figure_id] += asking_lines(edit)
    for figure_id, own in asking.items():
        apply_lines(books[figure_id], own)
    lines = []
    for figure_id, differences in zip(asking, save_books([books[each] for each in asking]), strict=True):
        lines += with_results(books[figure_id], asking[figure_id], differences)
    return lines


def by_figure(lines: Iterable[Change]) -> dict[int, list[Change]]:
    found = defaultdict(list)
    for line in lines:
        found[line.figure_id].append(line)
    return found


def asking_lines(edit: Edit) -> list[Change]:
    lines = []
    for operation, stat, asked in edit.steps:
        value = {"after_text": asked} if isinstance(asked, str) else {"asked": int(asked)}
        lines.append(line_for(edit.row, stat, operation=operation.name, terms=asdict(operation), **value))
    return lines


def line_for(row: Ledgered, stat: str, **fields: Any) -> Change:
    described = {"stat": stat, "label": row.label_of(stat), "public": row.is_public(stat)} if stat else {}
    return Change(**row.ledger_address(), **described, **fields)


def with_results(book: Book, asking: list[Change], differences: list[Difference]) -> list[Change]:
    """Write what fitted beside what was asked. Whatever else has changed gets a line that only shows it."""
    unshown = {(id(each.row), each.stat): each for each in differences}
    stored, shown = {key: each.stored for key, each in unshown.items()}, set()
    # If several lines name one stat, the last of them shows the change.
    for line in reversed(asking):
        if line.stat:
            row = book.row_of(line)
            key, value = (id(row), line.stat), getattr(row, line.stat)
            unshown.pop(key, None)
            before = stored.get(key, value)
            _show(line, before, before if key in shown else value)
            shown.add(key)
    return asking + [_show(line_for(each.row, each.stat), each.stored, each.value) for each in unshown.values()]


def _show(line: Change, before: Any, after: Any) -> Change:
    if line.definition.is_text:
        line.before_text, line.after_text = before, after
    else:
        line.before, line.after = before, after
    return line


def post(act: Act, text: str, lines: list[Change], *, kind: str, **fields: Any) -> Entry:
    """An entry for lines that have been applied. Everyone may read it if everyone can see one of its values."""
    if "audience" not in fields:
        is_public = any(line.public and line.is_shown for line in lines)
        default = {"audience": Audience.EVERYONE if is_public else Audience.SHEET}
        fields |= inherited_audience(fields["about"]) if fields.get("about") else default
    return attach(act, act.post(kind, text, **fields), lines)


def post_each(act: Act, drafts: Sequence[tuple[Entry, list[Change]]]) -> list[Entry]:
    """Entries from `Act.draft`, each with the applied lines of its own figure."""
    entries = act.post_drafts([entry for entry, _ in drafts])
    _store(act, drafts)
    return entries


def _is_seen_by_all(line: Change) -> bool:
    return line.has_moved and (line.public or (line.stat == "vitality" and 0 in (line.before, line.after)))


def attach(act: Act, entry: Entry, lines: list[Change]) -> Entry:
    _store(act, [(entry, lines)])
    return entry


def _store(act: Act, posted: Sequence[tuple[Entry, list[Change]]]) -> None:
    for entry, lines in posted:
        for line in lines:
            line.entry = entry
    stored = Change.objects.bulk_create(line for _, lines in posted for line in lines)
    announce_changes(act, stored)
    lines_written.send(Change, act=act, lines=stored)


def announce_changes(act: Act, lines: list[Change]) -> None:
    """The cause may be secret, but whoever can see a number must see it change."""
    secret = by_figure(line for line in lines if line.has_moved and line.entry.audience != Audience.EVERYONE)
    if not secret:
        return
    signals = []
    for figure in Figure.objects.filter(pk__in=secret):
        own = secret[figure.pk]
        if any(map(_is_seen_by_all, own)):
            signals.append(act.draft_refresh(figure=figure))
        elif any((line.entry.audience, line.entry.figure_id) != (Audience.SHEET, figure.pk) for line in own):
            signals.append(act.draft_refresh(figure=figure, audience=Audience.SHEET))
    act.post_drafts(signals)
