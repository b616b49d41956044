"""DL checks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from campaign.acts import Act, master_service, service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.models import Campaign, Figure
from characters.companions.rulings import Terms
from characters.companions.services import rolling as companions
from characters.effects.lookup import bearing_on, kept
from characters.effects.rules import Effect
from characters.games.lightraiders import rules
from characters.games.lightraiders.grid import Place, SuccessGrid
from characters.games.lightraiders.models import GridCell, Raider
from characters.games.lightraiders.rules.effects import changed_terms, in_check
from characters.games.lightraiders.services.affecting import AffectedFacts, affect, unaffected
from characters.ledger.writing import fresh
from characters.training.ratings import AbilityList, skills_of
from characters.training.rules import Kind
from characters.training.services import xp
from rolls.dice_source import Throw
from rolls.kinds import RollKind
from rolls.models import Outcome, Roll
from rolls.presenters import version_of
from rolls.requests import services as requests
from rolls.requests.models import Request
from rolls.services.corrections import revise
from rolls.services.rolling import record_roll, reload_roll

# In the facts of a companion's check, which is of nothing on the campaign's list.
NO_CODE = ""


class CellFacts(TypedDict):
    number: int
    direction: rules.Direction
    house: bool


class EnchantmentFacts(TypedDict, total=False):
    enchantment: str
    """The name of the sin enchantment that is resisted."""


class RequestFacts(xp.RollFacts, EnchantmentFacts, total=False):
    rune: str
    """The name of the WordRune that matches it."""


class CheckFacts(xp.RollFacts, AffectedFacts, EnchantmentFacts):
    sides: int
    cell: CellFacts | None
    cell_dl: int
    ruled: Literal["", "success", "failure"]


@dataclass(frozen=True)
class Level:
    """A Difficulty Level, and what the check is for."""

    dl: int
    hidden: bool = False
    label: str = ""
    enchantment: str = ""

    @classmethod
    def of(cls, terms: Roll | Request) -> "Level":
        return cls(unaffected(terms), terms.difficulty_hidden, terms.label, terms.detail.get("enchantment", ""))


def look_up(grid: SuccessGrid, roll: Roll) -> None:
    """Note the roll's cell in its `detail`, so that a later change of the grid leaves its verdict alone."""
    target = grid.target(roll.score or 0, roll.difficulty or 0) if grid.sides == roll.detail["sides"] else None
    cell = target and {"number": target.number, "direction": target.direction.value, "house": grid.is_house}
    roll.detail |= {"cell": cell, "cell_dl": roll.difficulty, "ruled": ""}


def is_secret(roll: Roll) -> bool:
    """Whether some player must not learn which cell this check used."""
    return roll.difficulty_hidden or roll.entry.audience != Audience.EVERYONE


class Check(RollKind):
    name = "lr_check"
    title = "DL check"
    facts = CheckFacts
    request_facts = RequestFacts
    required_fields = ("score", "difficulty", "total")
    template = "lightraiders/cards/check.html"
    actions_template = "lightraiders/cards/check_actions.html"
    has_difficulty = True
    difficulty_label = "DL"
    repeatable = True

    def expected_dice(self, roll: Roll) -> list[int]:
        return [roll.detail["sides"]]

    def judge(self, roll: Roll) -> None:
        # A check that was void while its cell was filled has missed that.
        was_left_waiting = roll.outcome == Outcome.WAITING and not (roll.detail["cell"] or roll.detail["ruled"])
        if roll.detail["cell_dl"] != roll.difficulty or was_left_waiting:
            look_up(SuccessGrid(roll.entry.campaign, with_secrets=True), roll)
        roll.total, roll.chance, roll.outcome = roll.face, None, roll.detail["ruled"] or Outcome.WAITING
        if cell := roll.detail["cell"]:
            target = rules.Target(cell["number"], cell["direction"], roll.detail["sides"])
            roll.chance = float(target.chance)
            roll.outcome = Outcome.SUCCESS if target.passes(roll.face) else Outcome.FAILURE

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        if roll.outcome == Outcome.WAITING and not correction:
            act.refresh_pages(audience=Audience.MASTERS)
        if (cell := roll.detail["cell"]) and not cell["house"] and not is_secret(roll):
            # Its card shows the number openly now.
            secret = GridCell.objects.filter(campaign=act.campaign, secret=True, **cell_of(roll))
            if secret.update(secret=False):
                act.refresh_pages()
        xp.settle_roll(act, roll, correction, is_attack=False)

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        if roll.detail["code"] == NO_CODE:
            return companions.repeat(act, roll, Terms(unaffected(roll)), throw)
        raider = Raider.objects.get(pk=roll.entry.figure_id or 0)
        return check(act, raider, roll.detail["code"], Level.of(roll), throw)

    def answer(self, act: Act, request: Request, figure: Figure, throw: Throw) -> Entry:
        return check(act, Raider.objects.get(pk=figure.pk), request.detail["code"], Level.of(request), throw)

    def effects_on_answer(self, request: Request, figure: Figure) -> Sequence[Effect]:
        if not (effects := bearing_on([figure], [], None)):
            return []
        tested = _tested(AbilityList(request.entry.campaign), request.detail["code"], Level.of(request))
        return [each for each in effects if each.covers(tested)]

    def chances_without(
        self, request: Request, figure: Figure, choices: Sequence[Collection[str]]
    ) -> list[float | None]:
        campaign, code = request.entry.campaign, request.detail["code"]
        [rating] = _ratings(AbilityList(campaign), [figure], code)
        if rating is None:
            return []
        grid, effects = SuccessGrid(campaign, with_secrets=False), self.effects_on_answer(request, figure)
        return [grid.chance(*changed_terms(rating, unaffected(request), kept(effects, each))) for each in choices]

    def prospects(self, request: Request, figures: Sequence[Figure]) -> list[tuple[int | None, float | None]]:
        """The DL is the one that was asked for, as the chips beside it tell what is added."""
        campaign, level = request.entry.campaign, Level.of(request)
        grid = SuccessGrid(campaign, with_secrets=False)
        places = _places(campaign, figures, request.detail["code"], level)
        return [(level.dl, grid.chance(*place) if place else None) for place in places]


def _tested(abilities: AbilityList, code: str, level: Level) -> list[str]:
    is_weapon = code in abilities.definitions and abilities.definitions[code].kind == Kind.WEAPON
    return in_check(code, is_weapon=is_weapon, enchantment=level.enchantment)


def _ratings(abilities: AbilityList, figures: Sequence[Figure], code: str) -> list[int | None]:
    """Each one's, without conditions, or None if it has left the list."""
    raiders, skills = Raider.objects.in_bulk([each.pk for each in figures]), skills_of(figures)
    found = []
    for each in figures:
        scores = raiders[each.pk].scores
        values = scores | {code: rating.value for code, rating in abilities.rate(scores, skills[each.pk]).items()}
        found.append(values.get(code))
    return found


def _places(campaign: Campaign, figures: Sequence[Figure], code: str, level: Level) -> list[Place | None]:
    """The cell that each would check in, with their conditions, or None if the rating has left the list."""
    abilities = AbilityList(campaign)
    tested = _tested(abilities, code, level)
    return [
        None if rating is None else changed_terms(rating, level.dl, bearing_on([each], [], tested))
        for each, rating in zip(figures, _ratings(abilities, figures, code), strict=True)
    ]


def cell_of(roll: Roll) -> dict[str, Any]:
    return {"sides": roll.detail["sides"], "rating": roll.score, "dl": roll.difficulty}


def checkable(abilities: AbilityList) -> dict[str, str]:
    """The name of everything that can be checked, by code."""
    return rules.CORE_SCORES | {code: each.name for code, each in abilities.definitions.items()}


@service
def check(act: Act, raider: Raider, code: str, level: Level, throw: Throw) -> Entry:
    raider, detail, is_weapon = fresh(act, raider), dict[str, Any](code=code), False
    if code in rules.CORE_SCORES:
        name, score = rules.CORE_SCORES[code], raider.scores[code]
    else:
        rating = AbilityList(act.campaign).rating(raider, code)
        name, score, detail = rating.name, rating.value, xp.roll_facts(rating)
        is_weapon = rating.is_weapon
    return roll_check(act, raider, name, score, level, throw, detail, is_weapon=is_weapon)


def roll_check(
    act: Act,
    figure: Figure,
    name: str,
    score: int,
    level: Level,
    throw: Throw,
    detail: dict[str, Any],
    *,
    is_weapon: bool = False,
) -> Entry:
    grid = SuccessGrid(act.campaign, with_secrets=True)
    detail["sides"] = grid.sides
    if level.enchantment:
        detail["enchantment"] = level.enchantment
    roll = Roll(
        kind=Check.name,
        tested=name,
        label=level.label,
        score=score,
        difficulty=level.dl,
        difficulty_hidden=level.hidden,
        detail=detail,
    )
    tested = in_check(detail["code"] or name, is_weapon=is_weapon, enchantment=level.enchantment)
    affect(roll, throw, bearing_on([figure], [], tested))
    look_up(grid, roll)
    throw.draw(detail["sides"])
    return record_roll(act, roll, throw, figure)


def empty_cells(campaign: Campaign, figures: Sequence[Figure], code: str, dl: int) -> list[Place]:
    """Those in which these characters would find no number."""
    grid = SuccessGrid(campaign, with_secrets=True)
    return sorted({place for place in _places(campaign, figures, code, Level(dl)) if place and not grid.target(*place)})


@master_service
def ask(act: Act, figures: Sequence[Figure], code: str, level: Level, audience: str, rune: str = "") -> Entry:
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
    if level.enchantment:
        request.detail |= {"enchantment": level.enchantment, "rune": rune}
    return requests.ask(act, request, figures)


def open_check(act: Act, entry: Entry) -> Roll:
    roll = reload_roll(act, entry).roll
    if roll.kind != Check.name or roll.entry.struck:
        raise Refused("This is not a check that stands.")
    return roll


def rejudge(act: Act, roll: Roll, text: str, **fields: Any) -> Entry:
    before = None if roll.outcome == Outcome.WAITING else version_of(roll)
    return revise(act, roll, text, before, quiet=True, **fields)


@master_service
def rule(act: Act, entry: Entry, passed: bool) -> Entry:
    roll = open_check(act, entry)
    if roll.detail["cell"]:
        raise Refused("The grid decides this check. Correct its number, or amend the DL.")
    roll.detail["ruled"] = (Outcome.SUCCESS if passed else Outcome.FAILURE).value
    return rejudge(act, roll, f"Ruled a {'pass' if passed else 'failure'}")


def waiting(campaign: Campaign) -> Any:
    checks = Roll.objects.filter(entry__campaign=campaign, kind=Check.name, entry__struck=False)
    return checks.filter(outcome=Outcome.WAITING).select_related("entry__figure").order_by("entry_id")
