"""What a game master prepares for an adventure. No player sees any of it."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.feed.models import Entry
from campaign.models import Adventure, Figure, Keyed
from campaign.models.base import MAX_NAME, MAX_PHRASE
from characters.library.bringing import MAX_QUANTITY, counted
from characters.library.models import LibraryGear, LibraryOpponent

MAX_PER_ADVENTURE = 40
MAX_OPPONENTS = 30
MAX_GROUPS = 12
MAX_LOOT = 30


class Prepared(Keyed):
    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME)
    removed = models.BooleanField(default=False)

    class Meta:
        abstract = True
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Encounter(Prepared):
    pass


class Member(Keyed):
    """So many of one opponent. It follows changes in the library, and outlasts a removal from it."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="members")
    opponent = models.ForeignKey(LibraryOpponent, models.CASCADE, related_name="+")
    count = models.IntegerField(default=1, validators=[MinValueValidator(1), MaxValueValidator(MAX_OPPONENTS)])
    hidden = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.count} × {self.opponent}"


class Start(models.Model):
    """The entry that brought an encounter out."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="+")
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="starts")

    def __str__(self) -> str:
        return f"Start of {self.encounter}"


class Place(models.Model):
    """A turn that Undo took out of a fight, kept for Redo."""

    lineup = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    figure = models.ForeignKey(Figure, models.CASCADE, related_name="+")
    position = models.IntegerField(validators=[MinValueValidator(0)])

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["lineup", "figure"], name="one_place_each")]

    def __str__(self) -> str:
        return f"{self.position}. {self.figure}"


class Parcel(Prepared):
    pass


class Loot(Keyed):
    """Gear from the library, the game's money, or an item that was typed."""

    parcel = models.ForeignKey(Parcel, models.CASCADE, related_name="loot")
    gear = models.ForeignKey(LibraryGear, models.CASCADE, null=True, blank=True, related_name="+")
    is_money = models.BooleanField(default=False)
    name = models.CharField(max_length=MAX_NAME)
    note = models.CharField(max_length=MAX_PHRASE, blank=True)
    quantity = models.IntegerField(default=1, validators=[MinValueValidator(1), MaxValueValidator(MAX_QUANTITY)])

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        if self.is_money:
            return f"{self.quantity} {self.name}"
        return counted(self.gear or self.name, self.quantity)


class Gift(models.Model):
    """The entry that gave some loot. While it stands, that loot has left its parcel."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    loot = models.ForeignKey(Loot, models.CASCADE, related_name="gifts")

    def __str__(self) -> str:
        return f"Gift of {self.loot}"
