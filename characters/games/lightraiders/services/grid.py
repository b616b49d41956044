"""Filling and correcting the Success Grid."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Required, TypedDict

from django.template.defaultfilters import pluralize

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.feed.undo import InTheWay
from campaign.models import Figure
from characters.games.lightraiders.grid import Place, SuccessGrid
from characters.games.lightraiders.models import GridCell, Settings
from characters.games.lightraiders.services import checks
from rolls.models import Roll


class ChangeFacts(TypedDict, total=False):
    sides: Required[int]
    cells: Required[list[tuple[int, int, tuple[int, bool] | None, int | None]]]
    """Each cell's rating and DL, its former number with whether that was secret, and its new number."""
    secret: bool
    """The new numbers are for a check that some player may not know."""
    direction: Required[Literal["", "over", "under"]]
    new_direction: Literal["over", "under"]
    """If the direction changed, it is here as it was and as it became."""


@master_service
def fill(act: Act, numbers: Mapping[Place, int | None], direction: str = "", *, secret: bool = False) -> Entry:
    """None empties a cell, and cells that are not named stay."""
    settings = Settings.objects.get(campaign=act.campaign)
    if not (direction or settings.direction):
        raise Refused("Say whether a check passes at or over the number, or at or under it.")
    former = {place: [cell.number, cell.secret] for place, cell in _cells(act, settings.check_die).items()}
    changed = {place: n for place, n in numbers.items() if former.get(place) != (None if n is None else [n, secret])}
    facts: dict[str, Any] = {"sides": settings.check_die, "secret": secret, "direction": ""}
    facts["cells"] = [[*place, former.get(place), number] for place, number in changed.items()]
    parts = [f"{len(changed)} cell{pluralize(changed)}"] if changed else []
    if direction not in ("", settings.direction):
        facts |= {"direction": settings.direction, "new_direction": direction}
        parts.append("the direction")
    if not parts:
        raise Refused("That changes nothing in the grid.")
    audience = Audience.MASTERS if secret else Audience.EVERYONE
    entry = act.post(
        "grid_change", f"Changed {' and '.join(parts)} of the Success Grid.", data=facts, audience=audience
    )
    _store(act, entry, {place: None if n is None else [n, secret] for place, n in changed.items()})
    Settings.objects.filter(campaign=act.campaign).update(direction=direction or settings.direction)
    judge_the_waiting(act)
    return entry


@master_service
def type_in(act: Act, numbers: Mapping[Place, int | None], direction: str) -> Entry | None:
    """Like `fill`, but it is no fault if the grid says all of that already."""
    grid = SuccessGrid(act.campaign, with_secrets=True)
    changed = {(rating, dl): n for (rating, dl), n in numbers.items() if grid.rows.get(rating, {}).get(dl) != n}
    return fill(act, changed, direction) if changed or direction not in ("", grid.settings.direction) else None


@master_service
def use_house_grid(act: Act) -> Entry:
    if not Settings.objects.filter(campaign=act.campaign, house_grid=False).update(house_grid=True):
        raise Refused("This campaign plays on the house grid already.")
    entry = act.notice("Changed the settings. Use the house grid: yes.")
    judge_the_waiting(act)
    return entry


def _cells(act: Act, sides: int) -> dict[Place, GridCell]:
    return {(cell.rating, cell.dl): cell for cell in GridCell.objects.filter(campaign=act.campaign, sides=sides)}


def _store(act: Act, change: Entry, wanted: Mapping[Place, list[Any] | None]) -> None:
    """Each cell is wanted as its number and whether that is secret, or as None to be empty."""
    sides = change.data["sides"]
    stored = _cells(act, sides)
    GridCell.objects.filter(pk__in=[stored[place].pk for place in wanted.keys() & stored.keys()]).delete()
    GridCell.objects.bulk_create(
        GridCell(campaign=act.campaign, sides=sides, rating=rating, dl=dl, number=cell[0], secret=cell[1])
        for (rating, dl), cell in wanted.items()
        if cell
    )


def _replay(changes: list[Entry], standing: set[int], sides: int) -> dict[Place | str, Any]:
    """Each cell, and the direction, as the last standing change left it or else as the first change found it."""
    values: dict[Place | str, Any] = {}
    for change in changes:
        facts = change.data
        for rating, dl, former, number in facts["cells"] if facts["sides"] == sides else []:
            values.setdefault((rating, dl), former)
            if change.pk in standing:
                values[rating, dl] = None if number is None else [number, facts.get("secret", False)]
        if direction := _new_direction(change):
            values.setdefault("direction", facts["direction"])
            if change.pk in standing:
                values["direction"] = direction
    return values


def _new_direction(change: Entry) -> str:
    # Version 1.0.0 kept only the former one.
    return change.data.get("new_direction") or {"over": "under", "under": "over"}.get(change.data["direction"], "")


def _places(change: Entry) -> set[Place]:
    return {(rating, dl) for rating, dl, _, _ in change.data["cells"]}


def change_corrected(act: Act, change: Entry, correction: Entry) -> None:
    """The checks that this change judged follow it. Those rolled since keep their verdicts."""
    changes, sides = list(act.campaign.entries.filter(kind="grid_change").order_by("id")), change.data["sides"]
    standing = {each.pk for each in changes if not each.struck}
    was, now = _replay(changes, standing ^ {change.pk}, sides), _replay(changes, standing, sides)
    settings = Settings.objects.filter(campaign=act.campaign)
    if was.get("direction") != now.get("direction"):
        settings.update(direction=now["direction"])
    if not settings.get().direction and (needing := [each for each in changes if each.pk in standing]):
        if needing[0] == change:
            raise Refused("The change that gave the grid its direction has been undone. Redo that first.")
        raise InTheWay(act.seat, needing[0], "Its numbers need the grid's direction. Undo it first.")
    # Version 1.0.0 wrote some numbers with no entry. Those were typed in since, and stay.
    stored = {place: cell.number for place, cell in _cells(act, sides).items()}
    moved = [
        each for each in _places(change) if was[each] != now[each] and stored.get(each) == (was[each] or [None])[0]
    ]
    _store(act, change, {place: now[place] for place in moved})
    judged = _checks_in(change).filter(entry__follow_ups__id__gt=change.pk, entry__follow_ups__data__looked_up=True)
    _judge_again(act, [roll for roll in judged.filter(pk__lt=change.pk).distinct() if _is_outdated_by(change, roll)])
    judge_the_waiting(act)


def _checks_in(change: Entry) -> Any:
    """The standing checks that a number from one of its cells has judged."""
    places = _places(change)
    found = Roll.objects.filter(entry__campaign=change.campaign_id, entry__struck=False, kind=checks.Check.name)
    found = found.filter(detail__sides=change.data["sides"], detail__cell__house=False)
    if not _new_direction(change):
        found = found.filter(score__in={rating for rating, _ in places}, difficulty__in={dl for _, dl in places})
    return found.select_related("entry__figure").order_by("pk")


def _is_outdated_by(change: Entry, roll: Roll) -> bool:
    return bool(_new_direction(change)) or (roll.score, roll.difficulty) in _places(change)


def outdated_checks(change: Entry) -> list[Roll]:
    """Those in its cells that were judged by another number, or the other way round, than the grid has now."""
    if not (change.struck or _new_direction(change) or any(former for _, _, former, _ in change.data["cells"])):
        return []
    grid, found = SuccessGrid(change.campaign, with_secrets=True), []
    for roll in [] if grid.is_house or grid.sides != change.data["sides"] else _checks_in(change):
        target, cell = grid.target(roll.score, roll.difficulty), roll.detail["cell"]
        if (
            target
            and _is_outdated_by(change, roll)
            and (target.number, target.direction) != (cell["number"], cell["direction"])
        ):
            found.append(roll)
    return found


@master_service
def judge_outdated(act: Act, change: Entry) -> Entry:
    rolls = outdated_checks(change)
    if not rolls:
        raise Refused("Every check agrees with the grid already.")
    entry = act.refresh_pages(about=change)
    _judge_again(act, rolls)
    return entry


def _judge_again(act: Act, rolls: Sequence[Roll]) -> None:
    grid = SuccessGrid(act.campaign, with_secrets=True)
    for roll in rolls:
        former = roll.detail["cell"]
        checks.look_up(grid, roll)
        if roll.detail["cell"] != former:
            text = "Looked up in the house grid" if grid.is_house else "Looked up in the book"
            checks.rejudge(
                act, roll, text if roll.detail["cell"] else "Waits for the grid again", data={"looked_up": True}
            )


def judge_the_waiting(act: Act) -> None:
    _judge_again(act, list(checks.waiting(act.campaign)))


def would_betray(roll: Roll) -> bool:
    """The players know this secret check's cell, so a change to it would show them which one it used."""
    cell = GridCell.objects.filter(campaign=roll.entry.campaign_id, secret=False, **checks.cell_of(roll))
    return bool(roll.detail["cell"]) and checks.is_secret(roll) and cell.exists()


@master_service
def enter_number(act: Act, entry: Entry, number: int, direction: str = "") -> Entry:
    """Keep the book's number for this check's cell, and judge every check that waits for it."""
    roll, grid = checks.open_check(act, entry), SuccessGrid(act.campaign, with_secrets=True)
    if grid.is_house or grid.sides != roll.detail["sides"]:
        raise Refused("The campaign's grid has changed since this roll. Rule it a pass or a failure instead.")
    if would_betray(roll):
        roll.detail["cell"] |= {"number": number, "direction": direction or grid.settings.direction, "house": False}
        return checks.rejudge(act, roll, "Looked up in the book")
    place = roll.score or 0, roll.difficulty or 0
    cell = _cells(act, grid.sides).get(place)
    if cell and cell.number == number and direction in ("", grid.settings.direction):
        first = act.refresh_pages(about=roll.entry, figure=roll.entry.figure)
    else:
        first = fill(act, {place: number}, direction, secret=cell.secret if cell else checks.is_secret(roll))
    _judge_again(act, [checks.open_check(act, entry)])
    return first


@master_service
def ask(
    act: Act,
    figures: Sequence[Figure],
    code: str,
    level: checks.Level,
    audience: str,
    numbers: Mapping[Place, int],
    direction: str = "",
) -> Entry:
    """A request, with the book's `numbers` for the cells that it needs."""
    entry = checks.ask(act, figures, code, level, audience)
    empty = checks.empty_cells(act.campaign, figures, code, level.dl)
    if known := {place: numbers[place] for place in empty if place in numbers}:
        fill(act, known, direction, secret=True)
    return entry
