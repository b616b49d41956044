from collections.abc import Iterable
from functools import cached_property
from typing import Any, ClassVar

from django.db import models

from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.models import Campaign
from campaign.models.base import MAX_PHRASE
from campaign.models.library import OpenableItem
from characters.games.solar_blades import rules
from characters.games.solar_blades.house_rules.storing import from_json, validate_archetype, validate_rules
from characters.games.solar_blades.rules.archetypes import LONGEST_NAME, OWN_CODES, ArchetypeRule, SpecialAbility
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


class TableRules(models.Model):
    """What a campaign's standing changes of the rules come to. It has no row until the first."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="solar_rules")
    changes = models.JSONField(default=dict, blank=True, validators=[validate_rules])

    def __str__(self) -> str:
        return f"House rules of {self.campaign}"

    @classmethod
    def stored_for(cls, campaign_id: int) -> dict[str, Any] | None:
        return cls.objects.filter(pk=campaign_id).values_list("changes", flat=True).first()


def rules_of(campaign: Campaign) -> rules.HouseRules:
    return from_json(TableRules.stored_for(campaign.pk))


class HeroManager(models.Manager["Hero"]):
    """A sheet comes with its campaign's rules, so that they cost no query."""

    def get_queryset(self) -> models.QuerySet["Hero"]:
        return super().get_queryset().annotate(joined_rules=models.F("campaign__solar_rules__changes"))


class Hero(Character):
    archetype = models.CharField(max_length=LONGEST_NAME, validators=[validate_archetype])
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
    own1_used = models.IntegerField(default=0)
    own2_used = models.IntegerField(default=0)
    own3_used = models.IntegerField(default=0)
    own4_used = models.IntegerField(default=0)
    own5_used = models.IntegerField(default=0)
    own6_used = models.IntegerField(default=0)
    # How many more adventures its Levels took than the book asks. It keeps a new Level table from changing the past.
    paid_beyond_book = models.IntegerField(default=0)

    objects: ClassVar[HeroManager] = HeroManager()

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
        **{f"{code}_used": Stat("Special Ability, uses spent") for code in OWN_CODES},
        "paid_beyond_book": Stat(
            "Adventures its Levels took, beyond the book's", low=-99_999, high=99_999, shown=False
        ),
    }

    @cached_property
    def stored_rules(self) -> dict[str, Any] | None:
        if hasattr(self, "joined_rules"):
            return self.joined_rules
        return TableRules.stored_for(self.campaign_id)

    @cached_property
    def house(self) -> rules.HouseRules:
        return from_json(self.stored_rules)

    @property
    def archetype_rule(self) -> ArchetypeRule | None:
        """None if it came from another campaign, with an Archetype that this one lacks."""
        return self.house.archetype(self.archetype)

    @property
    def archetype_name(self) -> str:
        return self.archetype_rule.name if self.archetype_rule else self.archetype

    @property
    def missing_archetype(self) -> str:
        if self.archetype_rule:
            return ""
        return (
            f"This campaign has no Archetype “{self.archetype}”, so {self} has no Special Abilities, Recovery Roll or "
            "level-up yet. The Overlord can add it on the Rules page, or you can edit the sheet and pick another."
        )

    def require_archetype(self) -> ArchetypeRule:
        if self.archetype_rule is None:
            raise Refused(self.missing_archetype)
        return self.archetype_rule

    def special_abilities(self, house: rules.HouseRules | None = None) -> list[SpecialAbility]:
        archetype = (house or self.house).archetype(self.archetype)
        return archetype.abilities_at(self.level) if archetype else []

    def label_of(self, name: str) -> str:
        if name.endswith("_used"):
            for each in self.special_abilities():
                if name == f"{each.code}_used":
                    return f"{each.name}, uses spent"
        return super().label_of(name)

    @classmethod
    def shown_text(cls, figure_id: int, name: str, text: str) -> str:
        rule = cls.objects.get(pk=figure_id).house.archetype(text) if name == "archetype" else None
        return rule.name if rule else text

    @property
    def paid(self) -> int:
        """The adventures that its Levels took, each by the table of its time."""
        return rules.adventures_in_all(self.level) + self.paid_beyond_book

    @property
    def scores(self) -> dict[str, int]:
        return {each.value: getattr(self, each) for each in rules.Attribute}

    @property
    def progress(self) -> int:
        """Adventures towards the next Level. Negative if one was taken back after it had earned a Level."""
        return self.adventures - self.paid

    @property
    def needed(self) -> int:
        return rules.adventures_to_reach(self.level + 1, self.house)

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
        return any(each.code == code for each in self.special_abilities())

    @property
    def halves_repairs(self) -> bool:
        return self.has_ability("repair")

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
    """A Special Ability that the player added, because its Archetype lacks it."""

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


class LibraryPower(OpenableItem):
    """What powers on sheets are made from."""

    note = models.CharField(max_length=MAX_PHRASE, blank=True)
