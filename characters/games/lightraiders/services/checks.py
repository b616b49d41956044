"""DL checks, and filling the Success Grid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaign.acts import Act, master_service, service
from campaign.errors import Refused
from campaign.models import Audience, Campaign, Entry, Figure
from characters.games.lightraiders import rules
from characters.games.lightraiders.grid import SuccessGrid
from characters.games.lightraiders.models import GridCell, Raider, Settings
from characters.ledger.writing import fresh
from characters.training.ratings import AbilityList, skills_of
from characters.training.services import xp
from rolls.kinds import RollKind
from rolls.models import Outcome, Request, Roll
from rolls.reading import version_of
from rolls.services import requests
from rolls.services.correcting import revise
from rolls.services.rolling import record, reread
from rolls.throwing import Throw


@dataclass(frozen=True)
class Level:
    """A Difficulty Level, and what the check is for."""

    dl: int
    hidden: bool = False
    label: str = ""

    @classmethod
    def of(cls, terms: Roll | Request) -> "Level":
        return cls(terms.difficulty or 0, terms.difficulty_hidden, terms.label)


def _look_up(grid: SuccessGrid, roll: Roll) -> None:
    """Note the roll's cell in its `detail`, so that a later change of the grid leaves its verdict alone."""
    target = grid.target(roll.score or 0, roll.difficulty or 0) if grid.sides == roll.detail["sides"] else None
    cell = target and {"number": target.number, "direction": target.direction.value, "house": grid.is_house}
    roll.detail |= {"cell": cell, "cell_dl": roll.difficulty, "ruled": ""}


def _is_secret(roll: Roll) -> bool:
    """Whether some player must not learn which cell this check used."""
    return roll.difficulty_hidden or roll.entry.audience != Audience.EVERYONE


class Check(RollKind):
    name = "lr_check"
    title = "DL check"
    template = "lightraiders/cards/check.html"
    actions_template = "lightraiders/cards/check_actions.html"
    has_difficulty = True
    difficulty_label = "DL"
    repeatable = True

    def judge(self, roll: Roll) -> None:
        if roll.detail["cell_dl"] != roll.difficulty:
            _look_up(SuccessGrid(roll.entry.campaign, with_secrets=True), roll)
        roll.total, roll.chance, roll.outcome = roll.face, None, roll.detail["ruled"] or Outcome.WAITING
        if cell := roll.detail["cell"]:
            target = rules.Target(cell["number"], cell["direction"], roll.detail["sides"])
            roll.chance = float(target.chance)
            roll.outcome = Outcome.SUCCESS if target.passes(roll.face) else Outcome.FAILURE

    def settle(self, act: Act, roll: Roll) -> None:
        if (cell := roll.detail["cell"]) and not cell["house"] and not _is_secret(roll):
            # Its card shows the number openly now.
            secret = GridCell.objects.filter(campaign=act.campaign, secret=True, **_cell_of(roll))
            if secret.update(secret=False):
                act.signal()
        xp.settle_roll(act, roll, is_attack=False)

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        raider = Raider.objects.get(pk=roll.entry.figure_id or 0)
        return check(act, raider, roll.detail["code"], Level.of(roll), throw)

    def answer(self, act: Act, request: Request, figure: Figure, throw: Throw) -> Entry:
        return check(act, Raider.objects.get(pk=figure.pk), request.detail["code"], Level.of(request), throw)

    def prospects(self, request: Request, figures: Sequence[Figure]) -> list[tuple[int | None, float | None]]:
        campaign, code, dl = request.entry.campaign, request.detail["code"], request.difficulty or 0
        abilities, grid = AbilityList(campaign), SuccessGrid(campaign, with_secrets=False)
        raiders, skills = Raider.objects.in_bulk([each.pk for each in figures]), skills_of(figures)
        found: list[tuple[int | None, float | None]] = []
        for each in figures:
            scores = raiders[each.pk].scores
            values = scores | {code: rating.value for code, rating in abilities.rate(scores, skills[each.pk]).items()}
            found.append((dl, grid.chance(values[code], dl) if code in values else None))
        return found


def _cell_of(roll: Roll) -> dict[str, Any]:
    return {"sides": roll.detail["sides"], "rating": roll.score, "dl": roll.difficulty}


def checkable(abilities: AbilityList) -> dict[str, str]:
    """The name of everything that can be checked, by code."""
    return rules.CORE_SCORES | {code: each.name for code, each in abilities.definitions.items()}


@service
def check(act: Act, raider: Raider, code: str, level: Level, throw: Throw) -> Entry:
    raider, detail = fresh(act, raider), dict[str, Any](code=code)
    if code in rules.CORE_SCORES:
        name, score = rules.CORE_SCORES[code], raider.scores[code]
    else:
        rating = AbilityList(act.campaign).rating(raider, code)
        name, score, detail = rating.name, rating.value, xp.roll_facts(rating)
    grid = SuccessGrid(act.campaign, with_secrets=True)
    detail["sides"] = grid.sides
    roll = Roll(
        kind=Check.name,
        tested=name,
        label=level.label,
        score=score,
        difficulty=level.dl,
        difficulty_hidden=level.hidden,
        detail=detail,
    )
    _look_up(grid, roll)
    throw.draw(detail["sides"])
    return record(act, roll, throw, raider)


@master_service
def ask(act: Act, figures: Sequence[Figure], code: str, level: Level, audience: str) -> Entry:
    name = checkable(AbilityList(act.campaign)).get(code)
    if name is None:
        raise Refused("That is no longer on this campaign's list of abilities and weapons.")
    request = Request(
        kind=Check.name,
        tested=name,
        label=level.label,
        difficulty=level.dl,
        difficulty_hidden=level.hidden,
        audience=audience,
        detail={"code": code},
    )
    return requests.ask(act, request, figures)


def _open_check(act: Act, entry: Entry) -> Roll:
    roll = reread(act, entry).roll
    if roll.kind != Check.name or roll.entry.struck:
        raise Refused("This is not a check that stands.")
    return roll


def _rejudge(act: Act, roll: Roll, text: str) -> Entry:
    before = None if roll.outcome == Outcome.WAITING else version_of(roll)
    return revise(act, roll, text, before, quiet=True)


@master_service
def rule(act: Act, entry: Entry, passed: bool) -> Entry:
    roll = _open_check(act, entry)
    if roll.detail["cell"]:
        raise Refused("The grid decides this check. Correct its number, or amend the DL.")
    roll.detail["ruled"] = (Outcome.SUCCESS if passed else Outcome.FAILURE).value
    return _rejudge(act, roll, f"Ruled a {'pass' if passed else 'failure'}")


def would_betray(roll: Roll) -> bool:
    """The players know this secret check's cell, so a change to it would show them which one it used."""
    cell = GridCell.objects.filter(campaign=roll.entry.campaign_id, secret=False, **_cell_of(roll))
    return bool(roll.detail["cell"]) and _is_secret(roll) and cell.exists()


@master_service
def enter_number(act: Act, entry: Entry, number: int, direction: str = "") -> Entry:
    """Keep the book's number for this check's cell, and judge every check that waits for it."""
    roll, grid = _open_check(act, entry), SuccessGrid(act.campaign, with_secrets=True)
    if grid.is_house or grid.sides != roll.detail["sides"]:
        raise Refused("The campaign's grid has changed since this roll. Rule it a pass or a failure instead.")
    _set_direction(act, direction)
    if would_betray(roll):
        roll.detail["cell"] |= {"number": number, "direction": direction or grid.settings.direction, "house": False}
        return _rejudge(act, roll, "Looked up in the book")
    GridCell.objects.update_or_create(
        campaign=act.campaign,
        defaults={"number": number},
        create_defaults={"number": number, "secret": _is_secret(roll)},
        **_cell_of(roll),
    )
    _look_up(SuccessGrid(act.campaign, with_secrets=True), roll)
    first = _rejudge(act, roll, "Looked up in the book")
    judge_the_waiting(act)
    return first


def _set_direction(act: Act, direction: str) -> None:
    settings = Settings.objects.filter(campaign=act.campaign)
    if direction:
        settings.update(direction=direction)
    elif not settings.get().direction:
        raise Refused("Say whether a check passes at or over the number, or at or under it.")


def waiting(campaign: Campaign) -> Any:
    checks = Roll.objects.filter(entry__campaign=campaign, kind=Check.name, entry__struck=False)
    return checks.filter(outcome=Outcome.WAITING).select_related("entry__figure").order_by("entry_id")


def judge_the_waiting(act: Act) -> None:
    grid = SuccessGrid(act.campaign, with_secrets=True)
    for roll in waiting(act.campaign):
        if grid.sides == roll.detail["sides"] and grid.target(roll.score, roll.difficulty):
            _look_up(grid, roll)
            _rejudge(act, roll, "Looked up in the house grid" if grid.is_house else "Looked up in the book")


@master_service
def fill_grid(act: Act, numbers: Mapping[tuple[int, int], int | None], direction: str = "") -> Entry:
    """By rating and DL. None empties a cell, and cells that are not named stay."""
    sides = Settings.objects.get(campaign=act.campaign).check_die
    wanted = {place: None if number is None else [number, False] for place, number in numbers.items()}
    return _change_grid(act, sides, wanted, direction)


def undo_grid_change(act: Act, entry: Entry) -> Entry:
    """A cell that has another number since is left alone, and so is every verdict."""
    facts = entry.data
    now = _cells(act, facts["sides"])
    wanted = {
        (rating, dl): former
        for rating, dl, former, number in facts["cells"]
        if number == (now[rating, dl].number if (rating, dl) in now else None)
    }
    Entry.objects.filter(pk=entry.pk).update(struck=True)
    return _change_grid(act, facts["sides"], wanted, facts["direction"], about=entry)


def _cells(act: Act, sides: int) -> dict[tuple[int, int], GridCell]:
    return {(cell.rating, cell.dl): cell for cell in GridCell.objects.filter(campaign=act.campaign, sides=sides)}


def _change_grid(
    act: Act, sides: int, wanted: Mapping[tuple[int, int], list[Any] | None], direction: str, about: Entry | None = None
) -> Entry:
    """Each cell is wanted as its number and whether it is secret, or as None to be empty."""
    stored, former_direction = _cells(act, sides), Settings.objects.get(campaign=act.campaign).direction
    former = {place: [cell.number, cell.secret] for place, cell in stored.items()}
    changed = {place: cell for place, cell in wanted.items() if cell != former.get(place)}
    turned = direction not in ("", former_direction)
    if not (changed or turned):
        raise Refused("That changes nothing in the grid.")
    _set_direction(act, direction)
    GridCell.objects.filter(pk__in=[stored[place].pk for place in changed.keys() & stored.keys()]).delete()
    GridCell.objects.bulk_create(
        GridCell(campaign=act.campaign, sides=sides, rating=rating, dl=dl, number=cell[0], secret=cell[1])
        for (rating, dl), cell in changed.items()
        if cell
    )
    facts = {
        "sides": sides,
        "direction": former_direction if turned else "",
        "cells": [[*place, former.get(place), cell and cell[0]] for place, cell in changed.items()],
    }
    parts = [f"{len(changed)} cell{'s' * (len(changed) != 1)}"] * bool(changed) + ["the direction"] * turned
    text = f"Changed {' and '.join(parts)} of the Success Grid{' back' * bool(about)}."
    entry = act.post("grid_change", text, data=facts, about=about)
    judge_the_waiting(act)
    return entry
