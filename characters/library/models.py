from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.models.base import MAX_PHRASE, MAX_TEXT
from campaign.models.library import LibraryItem, OpenableItem
from campaign.models.pictured import Pictured
from characters.library.validators import validate_attacks, validate_dice, validate_traits, validate_vitality

UP_TO_99 = [MinValueValidator(0), MaxValueValidator(99)]


class LibraryOpponent(LibraryItem, Pictured):
    """What opponents are made from. Those that were brought out do not follow a later change."""

    rank = models.IntegerField(default=0, validators=UP_TO_99)
    # A number, or dice that are rolled for each one.
    vitality = models.CharField(max_length=60, validators=[validate_vitality])
    armour = models.IntegerField(default=0, validators=UP_TO_99)
    notes = models.TextField(max_length=MAX_TEXT, blank=True)
    # A list of `characters.combat.services.opponents.AttackFacts`.
    attacks = models.JSONField(default=list, blank=True, validators=[validate_attacks])
    # The `library_role` of the kind of foe that it becomes: empty for a plain opponent. Each has a `LibraryKind`.
    role = models.CharField(max_length=30, blank=True, default="")
    # That kind's own numbers, or a plain opponent's `characters.combat.traits.Traits`.
    traits = models.JSONField(default=dict, blank=True, validators=[validate_traits])


class LibraryGear(OpenableItem):
    """What items are made from. The columns are an `Item`'s."""

    note = models.CharField(max_length=MAX_PHRASE, blank=True)
    load = models.IntegerField(default=0, validators=UP_TO_99)
    # 0 if it does not wear out.
    durability = models.IntegerField(default=0, validators=UP_TO_99)
    wielded = models.CharField(max_length=30, blank=True)
    damage = models.CharField(max_length=60, blank=True, validators=[validate_dice])
    armour = models.IntegerField(default=0, validators=UP_TO_99)

    def item_values(self) -> dict[str, int | str]:
        copied = ("name", "note", "load", "durability", "wielded", "damage", "armour")
        return {name: getattr(self, name) for name in copied} | {"wears_out": int(self.durability > 0)}
