from django.db import models

from campaign.models.base import MAX_PHRASE, MAX_TEXT
from campaign.models.library import LibraryItem


class LibraryOpponent(LibraryItem):
    """What opponents are made from. Those that were brought out do not follow a later change."""

    rank = models.IntegerField(default=0)
    # A number, or dice that are rolled for each one.
    vitality = models.CharField(max_length=60)
    armour = models.IntegerField(default=0)
    notes = models.TextField(max_length=MAX_TEXT, blank=True)
    # A list of `characters.combat.services.opponents.AttackFacts`.
    attacks = models.JSONField(default=list)


class LibraryGear(LibraryItem):
    """What items are made from. The columns are an `Item`'s."""

    note = models.CharField(max_length=MAX_PHRASE, blank=True)
    load = models.IntegerField(default=0)
    # 0 if it does not wear out.
    durability = models.IntegerField(default=0)
    wielded = models.CharField(max_length=30, blank=True)
    damage = models.CharField(max_length=60, blank=True)
    armour = models.IntegerField(default=0)
    # Players may see it, and pick it for their sheets.
    is_open = models.BooleanField(default=False)

    def item_values(self) -> dict[str, int | str]:
        copied = ("name", "note", "load", "durability", "wielded", "damage", "armour")
        return {name: getattr(self, name) for name in copied} | {"wears_out": int(self.durability > 0)}
