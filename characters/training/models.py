from typing import ClassVar

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.feed.models import Entry
from campaign.models import Adventure, Campaign, Keyed
from campaign.models.base import MAX_NAME, MAX_PHRASE
from characters.gear.models import Holding
from characters.ledger.models import Stat
from characters.rulebook import rulebook
from characters.sheets.models import Character
from characters.training.formulas import MAX_CODE, MAX_LENGTH, MAX_RATING
from characters.training.rules import XP_PER_STEP, Definition, Kind
from rolls.models import Roll

MAX_XP = 999


def between(low: int, high: int) -> list:
    return [MinValueValidator(low), MaxValueValidator(high)]


class Settings(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="training")
    enabled = models.BooleanField(
        "Ability XP", default=True, help_text="Characters learn abilities and weapons that they did not start with."
    )
    xp_per_step = models.IntegerField("XP per step", default=XP_PER_STEP, validators=between(1, MAX_XP))
    starting_rating = models.IntegerField(
        "starting rating", default=1, validators=between(0, 99), help_text="For new characters and new abilities."
    )
    starts_at_half = models.BooleanField("start at half the potential instead", default=False)
    original_abilities = models.IntegerField(default=3, validators=between(0, 99))
    original_weapons = models.IntegerField(default=3, validators=between(0, 99))
    weapons_carried = models.IntegerField(default=3, validators=between(0, 99))

    def __str__(self) -> str:
        return f"Ability XP in {self.campaign}"

    @property
    def in_use(self) -> bool:
        """A game that has ratings of its own keeps them, whether or not they can be trained."""
        return self.enabled or bool(rulebook(self.campaign).needed_abilities)

    def start_for(self, potential: int) -> int:
        """A start above the potential would let the rating follow a rising score with no training."""
        return min(max(1, potential), max(1, potential // 2) if self.starts_at_half else self.starting_rating)

    def originals_of(self, kind: str) -> int:
        return self.original_weapons if kind == Kind.WEAPON else self.original_abilities


class Ability(Keyed):
    """One line of a campaign's list. It is never deleted, so that its XP is there if it comes back."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="abilities")
    code = models.CharField(max_length=MAX_CODE)
    name = models.CharField(max_length=MAX_NAME)
    kind = models.CharField(max_length=10, choices=[(each.value, each.label) for each in Kind])
    formula = models.CharField(max_length=MAX_LENGTH)
    damage = models.CharField(max_length=100, blank=True)
    listed = models.BooleanField(default=True)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "abilities"
        constraints = [models.UniqueConstraint(fields=["campaign", "code"], name="one_ability_per_code")]

    def __str__(self) -> str:
        return self.name

    @property
    def definition(self) -> Definition:
        return Definition(self.code, self.name, Kind(self.kind), self.formula, self.damage)


class Skill(Holding):
    """Where one character stands with an optional ability or a weapon."""

    class Place(models.IntegerChoices):
        BARRACKS = 0, "left in the barracks"
        CARRIED = 1, "carried"
        FOUND = 2, "found on the way"

    ability = models.ForeignKey(Ability, models.CASCADE, related_name="skills")
    # Where it began, for its ledger to show.
    start = models.IntegerField()
    start_xp = models.IntegerField(default=0)
    rating = models.IntegerField(default=0)
    xp = models.IntegerField(default=0)
    original = models.IntegerField(default=0)
    # 0 leaves the potential to the formula.
    typed_potential = models.IntegerField(default=0)
    place = models.IntegerField(choices=Place, default=Place.BARRACKS)

    stats: ClassVar[dict[str, Stat]] = {
        "rating": Stat("", high=MAX_RATING),
        "xp": Stat("XP", high=MAX_XP),
        "original": Stat("", words=("learned", "original")),
        "typed_potential": Stat("potential by hand", high=99),
        "place": Stat("", words=tuple(map(str, Place.labels))),
    }


class Award(Keyed):
    """Some XP for one skill, from its claim to its grant. The grant's ledger line is what trains the skill."""

    class Status(models.TextChoices):
        CLAIMED = "claimed"
        DECLINED = "declined"
        GRANTED = "granted"
        REVERSED = "reversed"

    skill = models.ForeignKey(Skill, models.CASCADE, related_name="awards")
    points = models.IntegerField()
    reason = models.CharField(max_length=MAX_PHRASE + 30)
    status = models.CharField(max_length=10, choices=Status, default=Status.CLAIMED)
    # A roll has one award for good. It lapses while the roll is void or amended into a failure.
    roll = models.OneToOneField(Roll, models.CASCADE, null=True, related_name="award")
    lapsed = models.BooleanField(default=False)
    claim = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="claimed_award")
    grant = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="granted_award")
    # Its number among the skill's grants, and the terms of the moment at which it counts.
    position = models.IntegerField(null=True)
    potential = models.IntegerField(default=0)
    xp_per_step = models.IntegerField(default=XP_PER_STEP)
    at_potential = models.IntegerField(default=0)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["skill"], condition=models.Q(status="claimed"), name="waiting_claims")]
        constraints = [models.UniqueConstraint(fields=["skill", "position"], name="one_award_per_position")]

    def __str__(self) -> str:
        return f"{self.points} XP for {self.skill}"

    @property
    def counts(self) -> bool:
        return self.status == self.Status.GRANTED and not self.lapsed

    @property
    def is_waiting(self) -> bool:
        return self.status == self.Status.CLAIMED and not self.lapsed


class Packing(models.Model):
    """While its entry stands, only the game master can change the character's weapons for this adventure."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="packings")
    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="+")

    # A pick or an attack. Version 1.0.0 did not keep which attack it was.
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.character} has packed for {self.adventure}"
