"""What a column may hold. A file is untrusted, so nothing is converted that has the wrong type."""

import base64
import reprlib
from collections.abc import Callable, Collection, Mapping
from datetime import date, datetime
from functools import cache
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from campaign.campaigns.forms import time_zones
from campaign.feed.kinds import KINDS
from campaign.games import GAMES
from rolls.dice.limits import MAX_SIDES
from rolls.kinds import ROLL_KINDS
from starledger.transfer.files import Row

# Far enough from the calendar's ends for a moment in any time zone. A plain date may be any that a form takes.
YEARS = range(2, 9999)
LARGEST = 2**31 - 1
LARGEST_SMALL = 2**15 - 1


class Fault(Exception):
    """What is wrong with a row. Whoever reads the file adds which row it is."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise Fault(fault)


def cleaned(columns: Mapping[str, Any], row: Row) -> Row:
    if row.keys() != columns.keys():
        missing = sorted(columns.keys() - row.keys())
        require(not missing, f"lacks {', '.join(missing)}")
        raise Fault(f"has the unknown column {reprlib.repr(min(row.keys() - columns.keys()))}")
    values = {}
    for name, field in columns.items():
        value = row[name]
        try:
            values[name] = None if value is None and field.null else _cleaner(field)(value)
        except Fault as fault:
            shown = "null" if value is None else reprlib.repr(value)
            raise Fault(f"has {shown} for {name}, which {fault}") from None
    return values


def _whole(value: Any, largest: int = LARGEST) -> int:
    require(type(value) is int, "must be a whole number")
    require(abs(value) <= largest, "is out of range")
    return value


def _fraction(value: Any) -> float:
    require(type(value) in (int, float), "must be a number")
    return value


def _flag(value: Any) -> bool:
    require(type(value) is bool, "must be true or false")
    return value


def _text(value: Any) -> str:
    require(type(value) is str and "\0" not in value, "must be text")
    return value


def _bytes(value: Any) -> bytes:
    try:
        return base64.b64decode(_text(value), validate=True)
    except ValueError:
        raise Fault("must be Base64") from None


def _day(value: Any, kind: type[date] = date) -> Any:
    try:
        return kind.fromisoformat(_text(value))
    except ValueError:
        raise Fault("must be a date in ISO 8601 form") from None


def _moment(value: Any) -> datetime:
    moment = _day(value, datetime)
    require(moment.year in YEARS, "is out of range")
    require(moment.tzinfo, "must give its offset from UTC")
    return moment


def _facts(value: Any) -> Any:
    if isinstance(value, dict | list):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            _facts(each)
    elif isinstance(value, str):
        _text(value)
    elif value is not None:
        require(abs(value) <= LARGEST, "holds a number out of range")
    return value


def _is_die(die: Any) -> bool:
    shaped = isinstance(die, list) and [type(part) for part in die] == [int, int, bool]
    return shaped and 1 <= die[1] <= die[0] <= MAX_SIDES


def _one_of(known: Collection[Any]) -> Callable[[Any], None]:
    return lambda value: require(value in known, "this version of Starledger does not know")


def _between(low: int, high: int) -> Callable[[Any], None]:
    return lambda number: require(low <= number <= high, f"must be from {low} to {high}")


@cache
def _rules() -> dict[str, Callable[[Any], None]]:
    """What the models' own fields do not say."""
    return {
        "campaign.Campaign.game_slug": _one_of(GAMES),
        "campaign.Campaign.time_zone": _one_of(dict(time_zones())),
        "campaign.Entry.kind": _one_of(KINDS),
        "rolls.Request.kind": _one_of(ROLL_KINDS),
        "rolls.Roll.kind": _one_of(ROLL_KINDS),
        "rolls.Roll.chance": _between(0, 1),
        "training.Award.points": _between(0, LARGEST),
        "training.Award.xp_per_step": _between(1, LARGEST),
        "rolls.Roll.dice": lambda dice: require(all(map(_is_die, dice)), "must be dice, as [sides, face, typed in]"),
    }


READERS: dict[type, Callable[[Any], Any]] = {
    models.BinaryField: _bytes,
    models.BooleanField: _flag,
    models.CharField: _text,
    models.DateField: _day,
    models.DateTimeField: _moment,
    models.FloatField: _fraction,
    models.ForeignKey: _whole,
    models.IntegerField: _whole,
    models.JSONField: _facts,
    models.SmallIntegerField: lambda value: _whole(value, LARGEST_SMALL),
    models.TextField: _text,
}


@cache
def _cleaner(field: Any) -> Callable[[Any], Any]:
    read = next(READERS[kind] for kind in type(field).__mro__ if kind in READERS)
    checks = [_rules()[str(field)]] if str(field) in _rules() else []
    if field.choices:
        choices = {value for value, _ in field.choices}
        checks.append(_one_of(choices | {""} if field.blank else choices))
    if field.name in ("name", "title"):
        checks.append(lambda text: require(text.strip(), "must not be empty"))
    if field.max_length:
        too_long = f"is longer than {field.max_length} characters"
        checks.append(lambda text: require(len(text) <= field.max_length, too_long))
    if isinstance(field, models.JSONField) and field.has_default():
        shape = type(field.get_default())
        wrong_shape = "must be an object" if shape is dict else "must be a list"
        checks.insert(0, lambda facts: require(type(facts) is shape, wrong_shape))
    checks += field.validators

    def clean(value: Any) -> Any:
        value = read(value)
        try:
            for check in checks:
                check(value)
        except ValidationError as error:
            raise Fault(f"is not allowed ({error.messages[0]})") from None
        return value

    return clean
