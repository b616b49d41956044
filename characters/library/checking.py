"""Values from a spreadsheet, a pack or another campaign, checked against their model. Nothing is converted."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from campaign.games import Game
from campaign.library_kinds import LibraryKind, Values

LARGEST = 2**31 - 1
DEEPEST = 8
TYPES: dict[type, tuple[type, str]] = {
    models.BooleanField: (bool, "true or false"),
    models.CharField: (str, "text"),
    models.TextField: (str, "text"),
    models.IntegerField: (int, "a whole number"),
}


def checked(kind: LibraryKind, values: Values, game: Game) -> Values:
    """The values as this game will keep them, or a ValidationError."""
    for name, value in values.items():
        try:
            _check(kind.model._meta.get_field(name), value)
        except ValidationError as error:
            label = getattr(game, name) if name in ("rank", "vitality") else name.capitalize()
            raise ValidationError(f"{label}: {error.messages[0]}") from None
    values = kind.fit(values | {"name": " ".join(values["name"].split())}, game)
    if not values["name"]:
        raise ValidationError("The name is missing.")
    kind.model(**values).clean()
    return values


def _check(field: Any, value: Any) -> None:
    if value is None and field.null:
        return
    wanted: Any
    if isinstance(field, models.JSONField):
        wanted, words = (dict, "an object") if isinstance(field.get_default(), dict) else (list, "a list")
    else:
        wanted, words = next(TYPES[each] for each in type(field).__mro__ if each in TYPES)
    if type(value) is not wanted:
        raise ValidationError(f"It must be {words}.")
    require_storable(value)
    if field.max_length and len(value) > field.max_length:
        raise ValidationError(f"It can have up to {field.max_length:,} characters.")
    field.clean(value, None)


def require_storable(value: Any, depth: int = 0) -> None:
    if depth > DEEPEST:
        raise ValidationError("It is nested too deeply.")
    if isinstance(value, dict | list):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            require_storable(each, depth + 1)
    elif isinstance(value, str):
        if "\0" in value or value.encode(errors="replace").decode() != value:
            raise ValidationError("It holds a character that is not text.")
    elif value is not None and not abs(value) <= LARGEST:
        raise ValidationError("It holds a number out of range.")
