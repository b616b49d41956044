from typing import Any, ClassVar

from django.db import models
from django.template.defaultfilters import pluralize

from campaign.models import Campaign, Figure, Keyed
from campaign.models.base import MAX_NAME, MAX_PHRASE
from characters.effects.names import HasEffect, split_tests
from characters.effects.rules import Effect, Kind, Side
from characters.figure_kinds import kind_of
from characters.ledger.models import Ledgered, Stat
from rolls.models import Roll


class Holding(Keyed, Ledgered):
    """Something that a figure has. It is never deleted, only no longer `held`, so that too can be undone."""

    figure = models.ForeignKey(Figure, models.CASCADE, related_name="holdings")
    name = models.CharField(max_length=MAX_NAME)
    note = models.CharField(max_length=MAX_PHRASE, blank=True)
    held = models.IntegerField(default=0)

    stats: ClassVar[dict[str, Stat]] = {
        "held": Stat("", words=("removed", "added")),
        "name": Stat("name", is_text=True),
        "note": Stat("note", is_text=True),
    }

    class Meta:
        app_label = "characters"
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def ledger_address(self) -> dict[str, Any]:
        return {"figure_id": self.figure_id, "holding_id": self.pk, "table": self._meta.label_lower}

    def link(self, values: dict[str, Any]) -> dict[str, Any]:
        """Sets a new holding's foreign keys from these values, and returns the values as the ledger takes them."""
        return values

    def label_of(self, name: str) -> str:
        label = self.stats[name].label
        return f"{self.name}, {label}" if label else self.name

    def is_public(self, name: str) -> bool:
        return self.figure.kind.belongs_to_party


class Item(Holding):
    quantity = models.IntegerField(default=0)
    load = models.IntegerField(default=0)
    wears_out = models.IntegerField(default=0)
    durability = models.IntegerField(default=0)
    # An item with a `wielded` is a weapon; the game says what the value means.
    wielded = models.CharField(max_length=30, blank=True)
    damage = models.CharField(max_length=100, blank=True)
    armour = models.IntegerField(default=0)
    worn = models.IntegerField(default=0)

    stats: ClassVar[dict[str, Stat]] = Holding.stats | {
        "quantity": Stat("", high=99_999),
        "load": Stat("load", high=99),
        "wears_out": Stat("Durability", words=("not kept", "kept"), shown=False),
        "durability": Stat("Durability", high=99),
        "wielded": Stat("kind of weapon", is_text=True),
        "damage": Stat("damage", is_text=True),
        "armour": Stat("armour", high=99),
        "worn": Stat("", words=("taken off", "put on")),
    }

    class Meta:
        app_label = "characters"


class Counter(Holding):
    maximum = models.IntegerField(default=0)
    value = models.IntegerField(default=0)

    stats: ClassVar[dict[str, Stat]] = Holding.stats | {
        "maximum": Stat("maximum", high=999_999),
        "value": Stat("", high=999_999),
    }

    class Meta:
        app_label = "characters"

    def bounds(self, name: str) -> tuple[int, int]:
        return (0, self.maximum) if name == "value" and self.maximum else super().bounds(name)


class EffectTerms(models.Model):
    """What a condition does and how long it lasts, for a condition and for whatever gives one."""

    class Until(models.TextChoices):
        """Shortest first."""

        FIGHT = "fight"
        DAY = "day"
        ADVENTURE = "adventure"

    # 0 lasts until someone removes it.
    rounds = models.IntegerField(default=0)
    until = models.CharField(max_length=10, choices=Until, blank=True)
    # The rest are the fields of an `Effect`. `tests` has the game's words and abilities' codes, between commas.
    effect = models.CharField(max_length=10, choices=[(each.value, each.value) for each in Kind], blank=True)
    amount = models.IntegerField(default=0)
    side = models.CharField(max_length=10, choices=[(each.value, each.value) for each in Side], blank=True)
    tests = models.CharField(max_length=MAX_PHRASE, blank=True)

    class Meta:
        abstract = True


class Condition(HasEffect, Holding, EffectTerms):
    # The one figure whose rolls against the bearer it affects, and that figure's name at the time. Neither is edited.
    rival = models.CharField(max_length=MAX_NAME, blank=True)
    rival_figure = models.ForeignKey(Figure, models.SET_NULL, null=True, blank=True, related_name="+")

    stats: ClassVar[dict[str, Stat]] = Holding.stats | {
        "rounds": Stat("rounds left", high=99),
        "until": Stat("ends with", is_text=True),
        "effect": Stat("effect", is_text=True),
        "amount": Stat("amount", low=-99, high=99),
        "side": Stat("whose rolls", is_text=True),
        "tests": Stat("only for", is_text=True),
        "rival": Stat("only by", is_text=True),
    }

    class Meta:
        app_label = "characters"

    def link(self, values: dict[str, Any]) -> dict[str, Any]:
        self.rival_figure = values.get("rival") or None
        return values | {"rival": self.rival_figure.name if self.rival_figure else ""}

    @property
    def rival_name(self) -> str:
        """One who has been hidden since goes by the name that the players knew."""
        figure = self.rival_figure
        return figure.name if figure and not figure.hidden else self.rival

    def as_effect(self) -> Effect:
        return Effect(
            self.name,
            self.effect,
            self.amount,
            side=self.side or Side.OWN,
            tests=split_tests(self.tests),
            rival=self.rival_name,
            key=self.key,
            rival_id=self.rival_figure_id,
            test_names=self.names.of_tests(self.tests),
        )

    @property
    def terms(self) -> str:
        """What it does and when it ends."""
        words = [self.as_effect().does] if self.effect else []
        if self.rounds:
            words.append(f"{self.rounds} round{pluralize(self.rounds)}")
        if self.until:
            period = self.names.of_period(self.until)
            words.append(f"this {period}" if self.rounds else f"until the {period} ends")
        return " · ".join(words)

    def is_public(self, name: str) -> bool:
        return not kind_of(self.figure).is_secret(self.figure)


class SavedRoll(Holding):
    notation = models.CharField(max_length=100)

    stats: ClassVar[dict[str, Stat]] = Holding.stats | {"notation": Stat("dice", is_text=True)}

    class Meta:
        app_label = "characters"


class HoldingRoll(models.Model):
    """The holding that a roll was made with or for."""

    roll = models.OneToOneField(Roll, models.CASCADE, primary_key=True, related_name="subject")
    holding = models.ForeignKey(Holding, models.CASCADE, related_name="+")

    class Meta:
        app_label = "characters"

    def __str__(self) -> str:
        return f"{self.roll} for {self.holding}"


class Stash(Figure):
    """Holds what belongs to the whole party."""

    party = models.OneToOneField(Campaign, models.CASCADE, related_name="stash")

    class Meta:
        app_label = "characters"
