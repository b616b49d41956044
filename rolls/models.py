from django.db import models

from campaign.feed.models import Audience, Entry
from campaign.models import Figure


class Mode(models.TextChoices):
    NEGATIVE = "negative"
    PLAIN = "plain"
    POSITIVE = "positive"


class Outcome(models.TextChoices):
    CRITICAL = "critical"
    SUCCESS = "success"
    NEAR_MISS = "near_miss", "Near miss"
    FAILURE = "failure"
    FUMBLE = "fumble"
    WAITING = "waiting"


PASSED = (Outcome.CRITICAL, Outcome.SUCCESS)


class Terms(models.Model):
    """What is tested and how hard it is: the part that a request passes on to its answers."""

    kind = models.CharField(max_length=30)
    tested = models.CharField(max_length=200)
    label = models.CharField(max_length=300, blank=True)
    target = models.ForeignKey(Figure, models.CASCADE, null=True, related_name="+")
    difficulty = models.IntegerField(null=True)
    difficulty_hidden = models.BooleanField(default=False)
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.PLAIN)
    # The facts that its kind declares. Never an id or a key: those do not survive an export.
    detail = models.JSONField(default=dict)

    class Meta:
        abstract = True

    @property
    def title(self) -> str:
        return f"{self.tested}: {self.label}" if self.label else self.tested


class Roll(Terms):
    """A roll as it stands now. Its entry says who, when and for whom; amendments keep its earlier versions."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="roll")
    notation = models.CharField(max_length=300, blank=True)
    score = models.IntegerField(null=True)
    # Every die in the order thrown, as [sides, face, typed in]. The list only ever grows.
    dice = models.JSONField(default=list)
    typed = models.BooleanField(default=False)
    # Which of a Positive or Negative pair counts, and whether a person chose it.
    chosen = models.SmallIntegerField(default=0)
    switched = models.BooleanField(default=False)
    total = models.IntegerField(null=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    chance = models.FloatField(null=True)
    cost = models.CharField(max_length=200, blank=True)
    # Something has been made of the result, such as a damage roll of a hit.
    used = models.BooleanField(default=False)

    superseded = False
    """The character has rolled again since. Set by `rolls.presenters.load_rolls`."""

    class Meta:
        indexes = [models.Index(fields=["kind"], condition=models.Q(outcome="waiting"), name="waiting_rolls")]

    def __str__(self) -> str:
        return self.title

    @property
    def faces(self) -> list[int]:
        """The faces in play in a test: a second die counts only while there is a Positive or Negative Die."""
        return [face for _, face, _ in self.dice[: 1 if self.mode == Mode.PLAIN else 2]]

    @property
    def face(self) -> int:
        return self.dice[self.chosen][1]

    @property
    def at_a_cost(self) -> bool:
        return bool(self.cost) and self.outcome == Outcome.NEAR_MISS

    @property
    def blocked(self) -> bool:
        """Its target has cancelled it by a roll of their own. Its facts say if it is `blockable`."""
        return bool(self.detail.get("blocked"))

    @property
    def succeeded(self) -> bool:
        """By the dice, or by the game master's ruling on a near miss."""
        return (self.outcome in PASSED or self.at_a_cost) and not self.blocked

    @property
    def first_audience(self) -> str:
        """Who could see it before any Reveal."""
        return self.entry.data.get("revealed_from", self.entry.audience)

    @property
    def was_blind(self) -> bool:
        return self.first_audience == Audience.BLIND

    @property
    def takes_effect(self) -> bool:
        """A voided roll has no effects, and a blind one has none that could give it away."""
        return not self.entry.struck and self.entry.audience != Audience.BLIND
