"""A character's file: the sheet as it stands and what it holds. Its history stays with its campaign."""

import itertools
import reprlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO, Any

from campaign.exceptions import Refused
from campaign.games import GAMES
from campaign.models import Campaign
from campaign.pictures import carrying
from campaign.pictures.encoding import Encoded
from campaign.pictures.storing import stored
from characters.gear.services import MAX_HOLDINGS
from characters.rulebook import Rulebook, rulebook
from characters.sheets.models import Character
from characters.training.models import Ability, Skill
from characters.training.ratings import AbilityList, skills_of
from characters.training.rulebook import TrainingRulebook
from starledger.transfer import files
from starledger.transfer.checking import out_of_bounds, unknown_texts
from starledger.transfer.files import Damaged, Row
from starledger.transfer.upgrading import with_new_columns
from starledger.transfer.values import Fault, cleaned, require

SKILL = Skill._meta.label_lower
PORTRAIT = "portrait"


@dataclass
class SheetFile:
    """Unsaved rows, whose values have been checked."""

    sheet: Any
    holdings: list[Any] = field(default_factory=list)
    skills: dict[str, Skill] = field(default_factory=dict)
    """By the code of their ability."""
    portrait: Encoded | None = None


def stats_of(row: Any) -> Row:
    return {name: getattr(row, name) for name in row.stats if name != "held"}


def described(row: Any) -> list[tuple[str, Any]]:
    """A label and a value for each stat that is set, for whoever approves the character."""
    facts = []
    for name, value in stats_of(row).items():
        stat = row.stats[name]
        if name != "name" and (value or name == "vitality") and (stat.shown or stat.is_quantity):
            label = row.label_of(name) if isinstance(row, Character) else stat.label or name * stat.is_quantity
            facts.append((label, stat.words[value] if stat.words else value))
    return facts


def is_trained(skill: Skill) -> bool:
    return bool(skill.rating > 1 or skill.xp or skill.original or skill.typed_potential or skill.place)


def export_sheet(sheet: Any) -> Iterator[bytes]:
    return files.write(files.CHARACTER, _rows(sheet))


def _rows(sheet: Any) -> Iterator[Row]:
    kinds = rulebook(sheet.campaign).holding_kinds.values()
    holdings = (kind.model._default_manager.filter(figure=sheet, held=1) for kind in kinds)
    for row in itertools.chain([sheet], *holdings):
        yield {"type": row._meta.label_lower, **stats_of(row)}
    for code, skill in skills_in_use(sheet).items():
        yield {"type": SKILL, "code": code, "name": skill.name, **stats_of(skill)}
    if portrait := stored(sheet.campaign, sheet.picture):
        yield {"type": PORTRAIT, **carrying.as_json(portrait)}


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
    game, numbered = rulebook(campaign), enumerate(with_new_columns(iter(rows), version=1), 1)
    models = {kind.model._meta.label_lower: kind.model for kind in game.holding_kinds.values()}
    number, (name, row) = next(numbered, (1, ("", {})))
    _require_game(game, name)
    try:
        found = SheetFile(_built(game, game.sheet_model, row))
        found.sheet.campaign = campaign
        for number, (name, row) in numbered:  # noqa: B007
            if name == SKILL:
                _add_skill(found, row)
            elif name == PORTRAIT:
                require(found.portrait is None, "is a second portrait")
                found.portrait = carrying.from_json(row)
            else:
                require(name in models, f"is a {reprlib.repr(name)}, which has no place on this sheet")
                found.holdings.append(_built(game, models[name], row))
                require(len(found.holdings) <= MAX_HOLDINGS, f"is one more than the {MAX_HOLDINGS} that a sheet holds")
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


def _add_skill(found: SheetFile, row: Row) -> None:
    columns = {name: Skill._meta.get_field(name) for name in ("name", *Skill.stats)}
    values = cleaned({"code": Ability._meta.get_field("code"), **columns}, row)
    code = values.pop("code")
    require(code not in found.skills, f"repeats the ability {code}")
    found.skills[code] = Skill(**values)
    for fault in out_of_bounds(found.skills[code]):
        raise Damaged(fault)
