"""A character's file: the sheet as it stands, what it holds and who goes with it. Its history stays behind."""

import itertools
import reprlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import IO, Any

from campaign.exceptions import Refused
from campaign.games import GAMES
from campaign.models import Campaign, Figure
from campaign.pictures import carrying
from campaign.pictures.encoding import Encoded
from campaign.pictures.storing import stored
from characters.favourites.models import PinnedHolding, PinnedNames
from characters.figure_kinds import figure_kinds, kind_of
from characters.gear.services import MAX_HOLDINGS
from characters.rulebook import Rulebook, rulebook
from characters.sheets.models import Combatant
from characters.training.models import Ability, Skill
from characters.training.ratings import AbilityList, skills_of
from characters.training.rulebook import TrainingRulebook
from starledger.transfer import files
from starledger.transfer.checking import out_of_bounds, unknown_texts
from starledger.transfer.files import Damaged, Row
from starledger.transfer.upgrading import with_new_columns
from starledger.transfer.values import Fault, cleaned, require

SKILL = Skill._meta.label_lower
PINNED_HOLDING = PinnedHolding._meta.label_lower
PINNED_NAMES = PinnedNames._meta.label_lower
PORTRAIT = "portrait"


@dataclass
class SheetFile:
    """Unsaved rows, whose values have been checked."""

    sheet: Any
    holdings: list[Any] = field(default_factory=list)
    skills: dict[str, Skill] = field(default_factory=dict)
    """By the code of their ability."""
    pinned_holdings: set[int] = field(default_factory=set)
    """Their places in `holdings`."""
    pinned_names: list[str] = field(default_factory=list)
    portrait: Encoded | None = None
    owned: list["SheetFile"] = field(default_factory=list)
    """The figures that go with the character."""


def stats_of(row: Any) -> Row:
    return {name: getattr(row, name) for name in row.stats if name != "held"}


def described(row: Any) -> list[tuple[str, Any]]:
    """A label and a value for each stat that is set, for whoever approves the character."""
    facts = []
    for name, value in stats_of(row).items():
        stat = row.stats[name]
        if name != "name" and (value or name == "vitality") and (stat.shown or stat.is_quantity):
            label = row.label_of(name) if isinstance(row, Combatant) else stat.label or name * stat.is_quantity
            facts.append((label, stat.words[value] if stat.words else value))
    return facts


def is_trained(skill: Skill) -> bool:
    return bool(skill.rating > 1 or skill.xp or skill.original or skill.typed_potential or skill.place)


def export_sheet(sheet: Any) -> Iterator[bytes]:
    return files.write(files.CHARACTER, _rows(sheet))


def _rows(sheet: Any) -> Iterator[Row]:
    """Each figure's row is followed by those of what it has."""
    yield from _own_rows(sheet)
    for code, skill in skills_in_use(sheet).items():
        yield {"type": SKILL, "code": code, "name": skill.name, **stats_of(skill)}
    if names := PinnedNames.objects.filter(character=sheet.pk).values_list("names", flat=True).first():
        yield {"type": PINNED_NAMES, "names": names}
    yield from _portrait(sheet)
    for kind in figure_kinds(sheet.campaign.game_slug):
        for figure in kind.owned_by(sheet):
            yield from _own_rows(figure)
            # Smaller, so that all of them fit the file.
            yield from _portrait(figure, is_small=True)


def _holding_models(game: Rulebook, figure: Figure) -> dict[str, Any]:
    return {kind.model._meta.label_lower: kind.model for kind in kind_of(figure).holding_kinds(game).values()}


def _own_rows(figure: Any) -> Iterator[Row]:
    models = _holding_models(rulebook(figure.campaign), figure).values()
    pinned = set(PinnedHolding.objects.filter(holding__figure=figure).values_list("pk", flat=True))
    yield {"type": figure._meta.label_lower, **stats_of(figure)}
    for row in itertools.chain(*(model.objects.filter(figure=figure, held=1) for model in models)):
        yield {"type": row._meta.label_lower, **stats_of(row)}
        if row.pk in pinned:
            yield {"type": PINNED_HOLDING}


def _portrait(figure: Figure, *, is_small: bool = False) -> Iterator[Row]:
    if portrait := stored(figure.campaign, figure.picture):
        yield {"type": PORTRAIT, **carrying.as_json(replace(portrait, full=portrait.page) if is_small else portrait)}


def trainable_codes(campaign: Campaign) -> list[str]:
    if not isinstance(campaign.game, TrainingRulebook):
        return []
    abilities = AbilityList(campaign)
    return [code for code, each in abilities.definitions.items() if each.kind.trainable and abilities.in_use]


def skills_in_use(sheet: Any) -> dict[str, Skill]:
    """By code. Those that the sheet does not show are left out."""
    skills = skills_of([sheet])[sheet.pk]
    return {code: skills[code] for code in trainable_codes(sheet.campaign) if code in skills}


def read_rows(file: IO[bytes]) -> list[tuple[str, Row]]:
    files.survey(files.CHARACTER, file)
    return list(files.read(file))


def understand(campaign: Campaign, rows: Iterable[tuple[str, Row]]) -> SheetFile:
    # A request that waits for approval does not keep its file's version.
    game, numbered = rulebook(campaign), enumerate(with_new_columns(iter(rows), version=1, links=False), 1)
    ownable = {kind.model._meta.label_lower: kind for kind in figure_kinds(game.slug, most_owned=True)}
    number, (name, row) = next(numbered, (1, ("", {})))
    _require_game(game, name)
    try:
        found = latest = SheetFile(_built(game, game.sheet_model, row))
        found.sheet.campaign = campaign
        for number, (name, row) in numbered:  # noqa: B007
            if kind := ownable.get(name):
                found.owned.append(latest := SheetFile(_built(game, kind.model, row)))
                latest.sheet.campaign = campaign
                count = sum(each.sheet.kind is kind for each in found.owned)
                require(count <= kind.most_owned, f"is one more than the {kind.most_owned} that a character can have")
            elif name == SKILL:
                _add_skill(found, row)
            elif name == PINNED_HOLDING:
                require(latest.holdings and not row, "must follow the holding that it pins, and have no columns")
                latest.pinned_holdings.add(len(latest.holdings) - 1)
            elif name == PINNED_NAMES:
                found.pinned_names = cleaned({"names": PinnedNames._meta.get_field("names")}, row)["names"]
            elif name == PORTRAIT:
                require(latest.portrait is None, "is a second portrait")
                latest.portrait = carrying.from_json(row)
            else:
                _add_holding(game, latest, name, row)
    except Fault as fault:
        raise Damaged(f"row {number} {fault}") from None
    if sum(getattr(each, "worn", 0) for each in found.holdings) > 1:
        raise Damaged(f"{found.sheet} wears more than one piece of armour")
    return found


def _require_game(game: Rulebook, sheet_type: str) -> None:
    if sheet_type == game.sheet_model._meta.label_lower:
        return
    other = GAMES.get(sheet_type.partition(".")[0])
    if other and other is not game:
        raise Refused(f"This is a {other.short_title} character, and this campaign plays {game.short_title}.")
    raise Damaged("row 1 must be the character")


def _built(game: Rulebook, model: Any, row: Row) -> Any:
    made = model(**cleaned({name: model._meta.get_field(name) for name in model.stats if name != "held"}, row))
    for fault in itertools.chain(out_of_bounds(made), unknown_texts(game, model, stats_of(made).items())):
        raise Damaged(fault)
    return made


def _add_holding(game: Rulebook, found: SheetFile, name: str, row: Row) -> None:
    models = _holding_models(game, found.sheet)
    require(name in models, f"is a {reprlib.repr(name)}, which has no place on this sheet")
    found.holdings.append(_built(game, models[name], row))
    require(len(found.holdings) <= MAX_HOLDINGS, f"is one more than the {MAX_HOLDINGS} that a sheet holds")


def _add_skill(found: SheetFile, row: Row) -> None:
    columns = {name: Skill._meta.get_field(name) for name in ("name", *Skill.stats)}
    values = cleaned({"code": Ability._meta.get_field("code"), **columns}, row)
    code = values.pop("code")
    require(code not in found.skills, f"repeats the ability {code}")
    found.skills[code] = Skill(**values)
    for fault in out_of_bounds(found.skills[code]):
        raise Damaged(fault)
