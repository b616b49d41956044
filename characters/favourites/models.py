"""Pins are one-to-one with what a sheet reads anyway, so that they cost it no query."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from campaign.models.base import MAX_NAME
from characters.gear.models import Holding
from characters.sheets.models import Character

MAX_NAMES = 200


def validate_names(names: Any) -> None:
    is_list = isinstance(names, list) and all(isinstance(each, str) and len(each) <= MAX_NAME for each in names)
    if not is_list or len(names) > MAX_NAMES:
        raise ValidationError(f"This must be a list of at most {MAX_NAMES} names.")


class PinnedHolding(models.Model):
    """It stays while its holding is removed, and so is back after an Undo."""

    holding = models.OneToOneField(Holding, models.CASCADE, primary_key=True, related_name="pin")

    def __str__(self) -> str:
        return f"{self.holding}, pinned"


class PinnedNames(models.Model):
    """A character's pins that are not holdings, such as ratings."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="pinned")
    names = models.JSONField(default=list, blank=True, validators=[validate_names])

    def __str__(self) -> str:
        return f"Pins of {self.character}"
