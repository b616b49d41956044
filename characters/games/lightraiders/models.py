from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.db import models
from django.template.defaultfilters import pluralize

from campaign.models import Campaign
from campaign.models.base import MAX_NAME
from characters.effects.names import HasEffect, Names
from characters.games.lightraiders import rules
from characters.gear.models import Condition, EffectTerms, Holding
from characters.ledger.models import Stat
from characters.sheets.models import Character
from characters.training.formulas import MAX_CODE
from characters.training.models import between

# A core score's column by its code: "SC" is `self_control`.
COLUMNS = {code: name.lower().replace("-", "_").replace(" ", "_") for code, name in rules.CORE_SCORES.items()}
MAX_UNITS = 999_999
# Two lines of a party card.
MAX_SHORTLIST = 12
# The stats that a WordRune passes on to the condition that it gives.
GIVEN = ("effect", "amount", "side", "tests", "rounds", "until")


def unit_of(code: str) -> str:
    return "XP" if code in rules.PHYSICAL_SCORES else "Maturity Units"


def amount(units: int, code: str) -> str:
    return f"{units} {unit_of(code).removesuffix('s') if units == 1 else unit_of(code)}"


def usual_checks() -> list[str]:
    return ["CO", "VIS", "WIS"]


def core_scores() -> list[str]:
    return list(rules.CORE_SCORES)


def validate_shortlist(codes: Any) -> None:
    is_list = isinstance(codes, list) and all(isinstance(each, str) and len(each) <= MAX_CODE for each in codes)
    if not is_list or len(codes) > MAX_SHORTLIST:
        raise ValidationError(f"This must be a list of at most {MAX_SHORTLIST} codes.")


class Settings(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="lightraiders")
    house_grid = models.BooleanField(
        "use the house grid",
        default=False,
        help_text="Ours, not the book's: 50% + 10% × (rating − DL), kept within 5% and 95%.",
    )
    check_die = models.IntegerField(
        "die for the book's grid",
        choices=[(sides, f"d{sides}") for sides in (100, 20, 12, 10, 8, 6)],
        default=rules.CHECK_DIE,
        help_text="Each die has a grid of its own.",
    )
    direction = models.CharField(
        "a check passes",
        max_length=5,
        blank=True,
        choices=[(each.value, f"at or {each} the number") for each in rules.Direction],
    )
    units_per_point = models.IntegerField(
        "Maturity Units per point",
        null=True,
        blank=True,
        validators=between(1, 9_999),
        help_text="From your book. While it is empty, units add up and you raise scores by hand.",
    )
    xp_per_point = models.IntegerField(
        "XP per point of Strength or Agility", null=True, blank=True, validators=between(1, 9_999)
    )
    # The game masters' shortlists, as codes of scores and ratings.
    pinned_checks = models.JSONField(default=usual_checks, blank=True, validators=[validate_shortlist])
    card_ratings = models.JSONField(default=core_scores, blank=True, validators=[validate_shortlist])

    def __str__(self) -> str:
        return f"Settings of {self.campaign}"

    def rate_for(self, code: str) -> int | None:
        return self.xp_per_point if code in rules.PHYSICAL_SCORES else self.units_per_point


class GridCell(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="grid_cells")
    sides = models.IntegerField()
    rating = models.IntegerField()
    dl = models.IntegerField()
    number = models.IntegerField()
    # Typed in for a hidden DL. Its appearing in the players' grid and odds would give that DL away.
    secret = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "sides", "rating", "dl"], name="one_number_per_cell")
        ]

    def __str__(self) -> str:
        return f"Rating {self.rating}, DL {self.dl}: {self.number}"


class Raider(Character):
    love = models.IntegerField(default=0)
    joy = models.IntegerField(default=0)
    peace = models.IntegerField(default=0)
    patience = models.IntegerField(default=0)
    kindness = models.IntegerField(default=0)
    goodness = models.IntegerField(default=0)
    faithfulness = models.IntegerField(default=0)
    gentleness = models.IntegerField(default=0)
    self_control = models.IntegerField(default=0)
    strength = models.IntegerField(default=0)
    agility = models.IntegerField(default=0)
    sword_of_the_spirit = models.IntegerField(default=0)
    # What each has collected towards its next point: Maturity Units, or XP for Strength and Agility.
    # It is below 0 only while no rate says how many points a loss has cost.
    love_units = models.IntegerField(default=0)
    joy_units = models.IntegerField(default=0)
    peace_units = models.IntegerField(default=0)
    patience_units = models.IntegerField(default=0)
    kindness_units = models.IntegerField(default=0)
    goodness_units = models.IntegerField(default=0)
    faithfulness_units = models.IntegerField(default=0)
    gentleness_units = models.IntegerField(default=0)
    self_control_units = models.IntegerField(default=0)
    strength_units = models.IntegerField(default=0)
    agility_units = models.IntegerField(default=0)
    sword_of_the_spirit_units = models.IntegerField(default=0)

    stats: ClassVar[dict[str, Stat]] = Character.stats | {
        "max_vitality": Stat("Maximum Physical Vitality", low=1, high=9_999, public=True),
        "vitality": Stat("Physical Vitality", public=True),
        **{COLUMNS[code]: Stat(name, low=1, public=True) for code, name in rules.CORE_SCORES.items()},
        **{
            f"{COLUMNS[code]}_units": Stat(f"{name}, {unit_of(code)}", low=-MAX_UNITS, high=MAX_UNITS)
            for code, name in rules.CORE_SCORES.items()
        },
    }

    @property
    def scores(self) -> dict[str, int]:
        return {code: getattr(self, column) for code, column in COLUMNS.items()}

    def units_of(self, code: str) -> int:
        return getattr(self, f"{COLUMNS[code]}_units")

    @property
    def standing(self) -> str:
        return f"{self.adventures} mission{pluralize(self.adventures)} completed"


class WordRune(HasEffect, Holding, EffectTerms):
    """A verse that the player has memorised. Its `note` is its effect in words."""

    class Whom(models.TextChoices):
        RECITER = "", "Whoever recites it"
        PARTY = "party", "The whole party"
        ENEMIES = "enemies", "Every enemy in sight"

    reference = models.CharField(max_length=MAX_NAME, blank=True)
    used = models.IntegerField(default=0)
    # With an `effect`, reciting it gives a condition on the same terms.
    whom = models.CharField(max_length=10, choices=Whom, blank=True)

    stats: ClassVar[dict[str, Stat]] = Holding.stats | {
        "note": Stat("effect", is_text=True),
        "reference": Stat("reference", is_text=True),
        "used": Stat("", words=("ready", "used today")),
        "whom": Stat("given to", is_text=True),
        **{name: Condition.stats[name] for name in GIVEN},
        "effect": Stat("change", is_text=True),
        "rounds": Stat("rounds", high=99),
    }

    @property
    def given(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("name", *GIVEN)}

    @property
    def terms(self) -> str:
        """What reciting it changes, and for whom."""
        if not self.effect:
            return ""
        condition = Condition(**self.given)
        condition.names = self.names
        terms = condition.terms
        return f"{self.get_whom_display()}: {terms}" if self.whom else terms[0].upper() + terms[1:]


class Enchantment(Holding):
    """An enemy's sin enchantment."""

    dl = models.IntegerField(default=0)
    code = models.CharField(max_length=MAX_CODE)
    rune = models.CharField(max_length=MAX_NAME, blank=True)

    stats: ClassVar[dict[str, Stat]] = Holding.stats | {
        "dl": Stat("DL", high=99),
        "code": Stat("resisted with", is_text=True),
        "rune": Stat("matching WordRune", is_text=True),
    }

    @classmethod
    def shown_text(cls, figure_id: int, name: str, text: str) -> str:
        return (rules.CORE_SCORES | Names(figure_id).abilities).get(text, text) if name == "code" else text
