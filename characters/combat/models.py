from collections.abc import Iterable
from typing import Any, ClassVar

from django.db import models

from campaign.feed.models import Entry
from campaign.models import Campaign, Figure, Keyed
from campaign.models.base import MAX_NAME, MAX_TEXT
from characters.gear.models import Item
from characters.ledger.models import Stat
from characters.sheets.models import Combatant

MAX_ATTACKS = 4


class Fight(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")
    began = models.OneToOneField(Entry, models.CASCADE, related_name="fight_begun")
    ended = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="fight_ended")
    round = models.IntegerField(default=1)
    acting = models.ForeignKey(Figure, models.CASCADE, related_name="+")

    class Meta:
        app_label = "characters"
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(ended=None), name="one_fight_at_a_time")
        ]

    def __str__(self) -> str:
        return f"Fight, round {self.round}"


class Turn(models.Model):
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="turns")
    figure = models.ForeignKey(Figure, models.CASCADE, related_name="+")
    position = models.IntegerField()

    class Meta:
        app_label = "characters"
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["fight", "figure"], name="one_turn_each")]

    def __str__(self) -> str:
        return f"{self.position}. {self.figure}"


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

    class Meta:
        app_label = "characters"

    def ledger_address(self) -> dict[str, Any]:
        """By its kind's model, so that a subclass has one ledger even when its row was read as an `Opponent`."""
        return super().ledger_address() | {"table": self.kind.model._meta.label_lower}

    def is_public(self, name: str) -> bool:
        return self.numbers_shared and not self.hidden and name not in ("name", "notes")

    def label_of(self, name: str) -> str:
        return self.campaign.game.rank if name == "rank" else super().label_of(name)

    def armour_among(self, items: Iterable[Item]) -> int:
        return self.armour


class Attack(Keyed):
    opponent = models.ForeignKey(Opponent, models.CASCADE, related_name="attacks")
    name = models.CharField(max_length=MAX_NAME)
    damage = models.CharField(max_length=100, blank=True)
    # The score that it is rolled against, in a game where that varies. A kind of foe may keep a weapon's sort here.
    against = models.CharField(max_length=30, blank=True)

    class Meta:
        app_label = "characters"
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
