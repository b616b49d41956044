"""House rules as JSON: only what differs from the book."""

import json
from typing import Any

import msgspec
from django.core.exceptions import ValidationError

from characters.games.solar_blades.rules.archetypes import is_code
from characters.games.solar_blades.rules.house import BOOK, HouseRules


def _whole(house: HouseRules) -> dict[str, Any]:
    return json.loads(msgspec.json.encode(house))


def as_json(house: HouseRules) -> dict[str, Any]:
    book = _whole(BOOK)
    return {name: value for name, value in _whole(house).items() if value != book[name]}


def from_json(stored: Any) -> HouseRules:
    return msgspec.convert(stored, HouseRules) if stored else BOOK


def _require_understood(given: Any, read: Any) -> None:
    if isinstance(given, dict):
        for name, value in given.items():
            if name not in read:
                raise ValidationError(f"“{name[:60]}” is no rule that this Starledger knows.")
            _require_understood(value, read[name])
    elif isinstance(given, list):
        for pair in zip(given, read, strict=True):
            _require_understood(*pair)


def validate_rules(stored: Any) -> None:
    try:
        house = msgspec.convert(stored, HouseRules)
    except msgspec.ValidationError as error:
        raise ValidationError(str(error)[:300]) from None
    _require_understood(stored, _whole(house))


def validate_archetype(code: str) -> None:
    if not is_code(code):
        raise ValidationError("It is an Archetype that this version of Starledger does not know.")
