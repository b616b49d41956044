from collections.abc import Iterable
from typing import ClassVar

from django.db import models
from django.urls import reverse

from campaign.models import Campaign, Figure, Keyed
from campaign.models.base import MAX_NAME, MAX_TEXT
from characters.models.holdings import Item
from characters.models.ledger import Ledgered, Stat


class Combatant(Ledgered):
    max_vitality = models.IntegerField(default=0)
    vitality = models.IntegerField(default=0)

    stats: ClassVar[dict[str, Stat]] = {
        "name": Stat("Name", public=True, is_text=True),
        "max_vitality": Stat("Maximum Vitality", low=1, public=True),
        "vitality": Stat("Vitality", public=True),
    }

    class Meta:
        abstract = True

    def bounds(self, name: str) -> tuple[int, int]:
        return (0, self.max_vitality) if name == "vitality" else super().bounds(name)

    def resized(self, maximum: int) -> dict[str, int]:
        """Wounds stay as they are when the maximum moves, and a move neither fells nor revives anyone."""
        vitality = self.vitality and max(1, self.vitality + maximum - self.max_vitality)
        return {"max_vitality": maximum, "vitality": vitality}

    def armour_worn(self) -> int:
        """What comes off physical damage."""
        return self.armour_among(Item.objects.filter(figure=self.pk, held=1, worn=1))

    def armour_among(self, items: Iterable[Item]) -> int:
        return 0


class Character(Figure, Combatant):
    """What both games' characters have. Each game's sheet extends it with columns of its own."""

    class Status(models.IntegerChoices):
        ACTIVE = 0, "in play"
        DEAD = 1, "dead"
        RETIRED = 2, "retired"

    status = models.IntegerField(choices=Status, default=Status.ACTIVE)
    adventures = models.IntegerField(default=0)
    # A spare waits to be handed to someone, and is not in the party until then.
    spare = models.BooleanField(default=False)
    # A player with no device, for whom the game master runs the character.
    played_by = models.CharField(max_length=MAX_NAME, blank=True)

    stats: ClassVar[dict[str, Stat]] = Combatant.stats | {
        "status": Stat("Status", public=True, words=("in play", "dead", "retired")),
        "adventures": Stat("Adventures survived", high=99_999, public=True),
    }

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign.key, self.key])

    def is_public(self, name: str) -> bool:
        return not self.spare and super().is_public(name)

    def label_of(self, name: str) -> str:
        if name == "adventures":
            return f"{self.campaign.game.adventure.capitalize()}s survived"
        return super().label_of(name)

    @property
    def standing(self) -> str:
        """How far the character has come, in a few words."""
        return f"{self.adventures} survived"


class Opponent(Figure, Combatant):
    # Hit Dice or Battle Ability, by the game.
    rank = models.IntegerField(default=0)
    armour = models.IntegerField(default=0)
    notes = models.TextField(max_length=MAX_TEXT, blank=True)
    numbers_shared = models.BooleanField(default=False)
    put_away = models.BooleanField(default=False)

    stats: ClassVar[dict[str, Stat]] = Combatant.stats | {
        "rank": Stat("Rank", high=99, public=True),
        "armour": Stat("Armour", high=99, public=True),
        "notes": Stat("Notes", is_text=True, shown=False),
    }

    def is_public(self, name: str) -> bool:
        return self.numbers_shared and name not in ("name", "notes")

    def label_of(self, name: str) -> str:
        return self.campaign.game.rank if name == "rank" else super().label_of(name)

    def armour_among(self, items: Iterable[Item]) -> int:
        return self.armour


class Attack(Keyed):
    opponent = models.ForeignKey(Opponent, models.CASCADE, related_name="attacks")
    name = models.CharField(max_length=MAX_NAME)
    damage = models.CharField(max_length=100, blank=True)
    # The score that it is rolled against, in a game where that varies.
    against = models.CharField(max_length=30, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Stash(Figure):
    """Holds what belongs to the whole party."""

    party = models.OneToOneField(Campaign, models.CASCADE, related_name="stash")
