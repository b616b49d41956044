from collections.abc import Iterable
from typing import ClassVar

from django.db import models

from campaign.feed.models import Entry
from campaign.models import Campaign
from campaign.models.base import MAX_PHRASE
from characters.games.solar_blades import rules
from characters.games.solar_blades.rules.archetypes import special_abilities
from characters.games.solar_blades.rules.sheet import ARMOURED_AGILITY, agility_in_armour
from characters.gear.models import Holding, Item
from characters.ledger.models import Stat
from characters.sheets.models import Character


class Settings(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="solar_blades")
    creation_dice = models.CharField(
        "dice for new Attributes",
        max_length=10,
        choices=[("2d6+3", "2d6+3"), ("3d6", "3d6")],
        default="2d6+3",
    )

    def __str__(self) -> str:
        return f"Settings of {self.campaign}"


class Hero(Character):
    archetype = models.CharField(max_length=10, choices=[(each.value, each.label) for each in rules.Archetype])
    concept = models.CharField(max_length=MAX_PHRASE, blank=True)
    complication = models.CharField(max_length=MAX_PHRASE, blank=True)
    level = models.IntegerField(default=0)
    physique = models.IntegerField(default=0)
    agility = models.IntegerField(default=0)
    intellect = models.IntegerField(default=0)
    willpower = models.IntegerField(default=0)
    sanity = models.IntegerField(default=0)
    luck = models.IntegerField(default=0)
    credits = models.IntegerField(default=0)
    credit_points = models.IntegerField(default=0)
    # What the end of the adventure gives back or takes away.
    credits_lost = models.IntegerField(default=0)
    luck_lent = models.IntegerField(default=0)
    complication_used = models.IntegerField(default=0)
    # Uses of the Special Abilities, named after their codes.
    too_tough_used = models.IntegerField(default=0)
    dodge_used = models.IntegerField(default=0)
    lucky_used = models.IntegerField(default=0)

    stats: ClassVar[dict[str, Stat]] = Character.stats | {
        "archetype": Stat("Archetype", public=True, is_text=True),
        "concept": Stat("Concept", is_text=True),
        "complication": Stat("Complication", is_text=True),
        "level": Stat("Level", low=1, high=99, public=True),
        **{each.value: Stat(each.label, low=1, high=30, public=True) for each in rules.Attribute},
        "sanity": Stat("Sanity", high=99),
        "luck": Stat("Luck", high=99),
        "credits": Stat("Credits", high=99),
        "credit_points": Stat("Credit Points", high=999_999_999),
        "credits_lost": Stat("Credits to come back", shown=False, settles_into=("credits", 1)),
        "luck_lent": Stat("Luck that will lapse", shown=False, settles_into=("luck", -1)),
        "complication_used": Stat("Complication", words=("ready", "invoked")),
        "too_tough_used": Stat("Too Tough to Die, uses spent"),
        "dodge_used": Stat("You Can't Hit Me, uses spent"),
        "lucky_used": Stat("Luck is on My Side, uses spent"),
    }

    @property
    def scores(self) -> dict[str, int]:
        return {each.value: getattr(self, each) for each in rules.Attribute}

    @property
    def progress(self) -> int:
        """Adventures towards the next Level. Negative if one was taken back after it had earned a Level."""
        return self.adventures - rules.adventures_in_all(self.level)

    @property
    def needed(self) -> int:
        return rules.adventures_to_reach(self.level + 1)

    @property
    def level_is_due(self) -> bool:
        in_play = self.status == Character.Status.ACTIVE
        return in_play and self.progress >= self.needed and self.level < self.stats["level"].high

    @property
    def progress_text(self) -> str:
        if self.progress < 0:
            return f"0 of {self.needed} to Level {self.level + 1}, and {-self.progress} owed"
        if self.progress > self.needed:
            return (
                f"{self.needed} of {self.needed} to Level {self.level + 1}, and {self.progress - self.needed} to spare"
            )
        return f"{self.progress} of {self.needed} to Level {self.level + 1}"

    @property
    def standing(self) -> str:
        return f"Level {self.level}, {self.progress_text}"

    def has_ability(self, code: str) -> bool:
        return any(each.code == code for each in special_abilities(self.archetype, self.level))

    def armour_among(self, items: Iterable[Item]) -> int:
        return max((item.armour for item in items if item.held and item.worn), default=0)

    def score_for_test(self, attribute: str) -> int:
        if attribute == rules.Attribute.AGILITY and self.agility > ARMOURED_AGILITY:
            return agility_in_armour(self.agility, self.armour_worn())
        return getattr(self, attribute)


class LevelUp(models.Model):
    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="level_up")
    hero = models.ForeignKey(Hero, models.CASCADE, related_name="level_ups")
    level = models.IntegerField()
    undone = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["hero", "level"], condition=models.Q(undone=False), name="one_live_level_up"
            )
        ]

    def __str__(self) -> str:
        return f"{self.hero} reaches Level {self.level}"


class Talent(Holding):
    """A Special Ability that the player added, because our list lacks it."""

    fixed_uses = models.IntegerField(default=0)
    by_level = models.IntegerField(default=0)
    comes_back = models.CharField(max_length=10, blank=True)
    spent = models.IntegerField(default=0)

    stats: ClassVar[dict[str, Stat]] = Holding.stats | {
        "fixed_uses": Stat("uses", high=99),
        "by_level": Stat("uses", words=("fixed", "by Level")),
        "comes_back": Stat("comes back", is_text=True),
        "spent": Stat("uses spent"),
    }

    def uses_at(self, level: int) -> int:
        return self.fixed_uses + level * self.by_level


class Power(Holding):
    lost = models.IntegerField(default=0)

    stats: ClassVar[dict[str, Stat]] = Holding.stats | {"lost": Stat("", words=("back", "lost for the day"))}
