from dataclasses import dataclass
from typing import Any, ClassVar

from django.apps import apps
from django.db import models

from campaign.models import Adventure, Entry, Figure


@dataclass(frozen=True)
class Stat:
    """A column that changes only through the ledger."""

    label: str
    low: int = 0
    high: int = 999
    public: bool = False
    """The party panel shows it, so everyone may see it change."""
    words: tuple[str, ...] = ()
    """Names its values, if it is a state and not a quantity."""
    is_text: bool = False
    shown: bool = True
    """False for book-keeping that would only clutter a card."""
    settles_into: tuple[str, int] | None = None
    """For a passing gain or loss: the stat that a reset adds this one to, and with which sign."""

    @property
    def is_quantity(self) -> bool:
        return not (self.words or self.is_text)


class Ledgered(models.Model):
    """A row whose `stats` are the sum of its changes. Numbers start at 0 and get their values by an entry."""

    stats: ClassVar[dict[str, Stat]] = {}
    """In an order that puts a maximum before the number that it bounds."""

    class Meta:
        abstract = True

    def ledger_address(self) -> dict[str, Any]:
        """The fields by which a `Change` points at this row."""
        return {"figure_id": self.pk, "holding_id": None, "table": self._meta.label_lower}

    def bounds(self, name: str) -> tuple[int, int]:
        stat = self.stats[name]
        return (0, len(stat.words) - 1) if stat.words else (stat.low, stat.high)

    def label_of(self, name: str) -> str:
        return self.stats[name].label

    def is_public(self, name: str) -> bool:
        return self.stats[name].public

    def clash(self) -> str:
        """Why the row cannot stand as an undo has left it, if it cannot."""
        return ""


class Change(models.Model):
    """One line of a ledger. Its entry says who, when and why."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="changes")
    figure = models.ForeignKey(Figure, models.CASCADE, related_name="changes", db_index=False)
    holding = models.ForeignKey("Holding", models.CASCADE, null=True, related_name="changes")
    table = models.CharField(max_length=60)
    stat = models.CharField(max_length=30)
    label = models.CharField(max_length=120)
    public = models.BooleanField(default=False)
    before = models.IntegerField(default=0)
    after = models.IntegerField(default=0)
    before_text = models.TextField(blank=True)
    after_text = models.TextField(blank=True)
    # Set on the credit for an adventure, and on nothing else.
    adventure = models.ForeignKey(Adventure, models.CASCADE, null=True, related_name="credits")
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["figure", "id"], name="change_by_figure")]
        constraints = [
            models.UniqueConstraint(
                fields=["figure", "adventure"],
                condition=models.Q(undone=False, adventure__isnull=False),
                name="one_live_credit",
            )
        ]

    def __str__(self) -> str:
        definition = self.definition
        if definition.is_text:
            return f"{self.label}: {self.before_text or 'none'} → {self.after_text or 'none'}"
        if definition.words:
            return f"{self.label}: {definition.words[self.after]}"
        return f"{self.label} {self.before} → {self.after}"

    @property
    def model(self) -> type[Ledgered]:
        return apps.get_model(self.table)

    @property
    def definition(self) -> Stat:
        return self.model.stats[self.stat]

    @property
    def delta(self) -> int:
        return self.after - self.before
