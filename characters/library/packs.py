"""A pack: part of a library, as one JSON file."""

import json
import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError

from campaign.exceptions import Refused
from campaign.games import GAMES, Game
from campaign.library_kinds import LIBRARY_KINDS, LibraryKind, Values, library_kinds
from campaign.models.pictured import Pictured
from campaign.pictures import carrying
from campaign.pictures.encoding import Encoded
from campaign.pictures.storing import stored
from campaign.text import fold
from characters.library.checking import checked, require_storable
from characters.library.packed_rules import PACKED_RULES

FORMAT = "starledger-pack"
VERSION = 1
MAX_BYTES = 4_000_000
TOO_BIG = f"A pack can be up to {MAX_BYTES // 1_000_000} MB. Make several smaller ones."
NOT_A_PACK = "That is not a Starledger pack. A pack is a .json file, made with Download pack in a library."


@dataclass
class Pack:
    batch: dict[str, list[Values]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    pictures: dict[str, Encoded] = field(default_factory=dict)
    """By the digest that a row gives as its `picture`."""
    rules: Values = field(default_factory=dict)


def _portrait(row: Any) -> Values:
    encoded = stored(row.campaign, row.picture) if getattr(row, "picture", "") else None
    return {"portrait": carrying.as_json(encoded)} if encoded else {}


def contents_of(rows: Mapping[str, Sequence[Any]]) -> dict[str, list[Values]]:
    return {slug: [LIBRARY_KINDS[slug].values_of(row) | _portrait(row) for row in each] for slug, each in rows.items()}


def write(game: Game, rows: Mapping[str, Sequence[Any]], rules: Values | None = None) -> bytes:
    pack = {"format": FORMAT, "version": VERSION, "game": game.slug, "contents": contents_of(rows)}
    if rules:
        pack["house_rules"] = rules
    content = json.dumps(pack, ensure_ascii=False).encode()
    if len(content) > MAX_BYTES:
        raise Refused(TOO_BIG)
    return content


def decode(content: bytes) -> Any:
    if len(content) > MAX_BYTES:
        raise Refused(TOO_BIG)
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        raise Refused(NOT_A_PACK) from None


def read(content: bytes, game: Game) -> Pack:
    pack = decode(content)
    if not isinstance(pack, dict) or pack.get("format") != FORMAT or type(pack.get("version")) is not int:
        raise Refused(NOT_A_PACK)
    if pack["version"] > VERSION:
        raise Refused("That pack was made by a newer Starledger. Upgrade this one first.")
    if pack["version"] < 1 or pack.keys() - {"house_rules"} != {"format", "version", "game", "contents"}:
        raise Refused(NOT_A_PACK)
    if not isinstance(pack["game"], str) or pack["game"] not in GAMES:
        raise Refused("That pack is for a game that this Starledger does not know.")
    if not isinstance(pack["contents"], dict):
        raise Refused(NOT_A_PACK)
    return unpack(pack["contents"], GAMES[pack["game"]], game, pack.get("house_rules"))


def unpack(contents: Mapping[str, Any], source: Game, game: Game, rules: Any = None) -> Pack:
    pack, known = Pack(), {kind.slug: kind for kind in library_kinds(game)}
    if len(contents) > len(LIBRARY_KINDS) + 20:
        raise Refused(NOT_A_PACK)
    if source.slug != game.slug:
        pack.warnings.append(f"This was made for {source.title}.")
    if rules and source.slug == game.slug and game.slug in PACKED_RULES:
        pack.rules = _checked_rules(rules, game)
    elif rules:
        pack.warnings.append("Its house rules are left out, as they do not fit this game.")
    for slug, rows in contents.items():
        if kind := known.get(slug):
            pack.batch[slug] = _checked_rows(kind, rows, game, pack.pictures)
            if source.slug != game.slug and rows and (warning := kind.other_game_warning(source, game)):
                pack.warnings.append(warning)
        else:
            title = LIBRARY_KINDS[slug].title if slug in LIBRARY_KINDS else reprlib.repr(slug)
            pack.warnings.append(f"Left out, because this library has no such things: {title}.")
    return pack


def _checked_rules(rules: Any, game: Game) -> Values:
    try:
        require_storable(rules)
        PACKED_RULES[game.slug].check(rules)
    except ValidationError as error:
        raise Refused(f"Its house rules cannot be used. {error.messages[0]}") from None
    return rules


def _checked_rows(kind: LibraryKind, rows: Any, game: Game, pictures: dict[str, Encoded]) -> list[Values]:
    if not isinstance(rows, list) or len(rows) > kind.limit:
        raise Refused(f"{kind.title} must be a list of up to {kind.limit:,}.")
    columns, found = ("name", *kind.columns), {}
    for number, row in enumerate(rows, start=1):
        place = f"{kind.title}, number {number}"
        portrait = row.pop("portrait", None) if isinstance(row, dict) and issubclass(kind.model, Pictured) else None
        if isinstance(row, dict):
            row = {name: kind.model._meta.get_field(name).get_default() for name in kind.later_columns} | row
        if not isinstance(row, dict) or row.keys() != set(columns):
            raise Refused(f"{place}: it must have exactly these columns: {', '.join(columns)}.")
        try:
            values = checked(kind, row, game)
        except ValidationError as error:
            raise Refused(f"{place}, {reprlib.repr(row['name'])}: {error.messages[0]}") from None
        if fold(values["name"]) in found:
            raise Refused(f"{place}: “{values['name']}” is there twice.")
        if portrait is not None:
            encoded = carrying.from_json(portrait)
            values["picture"], pictures[encoded.digest] = encoded.digest, encoded
        found[fold(values["name"])] = values
    return list(found.values())
