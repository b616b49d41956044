from collections.abc import Iterable
from typing import Any, ClassVar

from django.db import models
from django.urls import reverse

from campaign.models import Figure
from campaign.models.base import MAX_PHRASE
from characters.gear.models import Holding, Item
from characters.ledger.models import Stat
from characters.library.validators import validate_dice
from characters.sheets.models import Character, Combatant


class Companion(Figure, Combatant):
    """Its `player` is always its owner's, and it is `hidden` while its owner is a spare."""

    owner = models.ForeignKey(Character, models.CASCADE, related_name="companions")
    # Hit Dice or Battle Ability, by the game.
    rank = models.IntegerField(default=0)
    armour = models.IntegerField(default=0)
    note = models.CharField(max_length=MAX_PHRASE, blank=True)
    serving = models.IntegerField(default=0)

    stats: ClassVar[dict[str, Stat]] = Combatant.stats | {
        "rank": Stat("Rank", high=99, public=True),
        "armour": Stat("Armour", high=99, public=True),
        "note": Stat("Note", is_text=True),
        "serving": Stat("Place", words=("dismissed", "with the party"), public=True, shown=False),
    }

    held: dict[type[Holding], list[Any]]
    """Set by `pages.HELD`."""

    def get_absolute_url(self) -> str:
        return reverse("companion", args=[self.campaign.key, self.key])

    def label_of(self, name: str) -> str:
        return self.campaign.game.rank if name == "rank" else super().label_of(name)

    def armour_among(self, items: Iterable[Item]) -> int:
        return self.armour

    @property
    def absence(self) -> str:
        """Why it is not in play, or nothing if it is."""
        if not self.serving:
            return f"{self} has been dismissed."
        if self.owner.status:
            return f"{self} is out of play, because {self.owner} is {self.owner.get_status_display()}."
        return f"{self} is out of play, because {self.owner} is a spare." if self.owner.spare else ""


class CompanionAttack(Holding):
    damage = models.CharField(max_length=100, blank=True, validators=[validate_dice])

    stats: ClassVar[dict[str, Stat]] = Holding.stats | {"damage": Stat("damage", is_text=True)}
