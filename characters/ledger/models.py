from dataclasses import dataclass
from typing import Any, ClassVar

from django.apps import apps
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Coalesce

from campaign.feed.models import Entry
from campaign.models import Adventure, Figure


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
    """A row whose `stats` come from replaying its ledger. Numbers start at 0 and get their values by an entry."""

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

    @classmethod
    def shown_text(cls, figure_id: int, name: str, text: str) -> str:
        """How a line words the value of a text stat, which may be a code."""
        return text


class ChangeQuerySet(models.QuerySet["Change"]):
    def moved(self) -> "ChangeQuerySet":
        """Those that changed a value when they were written."""
        return self.exclude(before=F("after"), before_text=F("after_text"))

    def counting(self) -> "ChangeQuerySet":
        """Those that a replay goes through."""
        return self.filter(Q(entry__struck=False) | Q(operation=Change.OFFSET))

    def as_replayed(self) -> models.QuerySet[Any]:
        """With `now_before` and `now_after`: what each comes to since the corrections made to the lines before it."""
        return self.annotate(
            now_before=Coalesce("replayed_before", "before"), now_after=Coalesce("replayed_after", "after")
        )


class Change(models.Model):
    """One line of a ledger: what was asked, and what came of it. Its entry says who, when and why."""

    # The operation of a line that version 1.0.0 undid. A later line makes up for it, so it still counts.
    OFFSET = "offset"
    # That of a correction's line for a value that stayed, because it was typed in since.
    KEPT = "kept"
    # Those whose line says so if only a part of what it asked has fitted.
    ADD, HURT = "add", "hurt"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="changes")
    figure = models.ForeignKey(Figure, models.CASCADE, related_name="changes", db_index=False)
    holding = models.ForeignKey("Holding", models.CASCADE, null=True, related_name="changes")
    table = models.CharField(max_length=60)
    # Empty if the operation is on the figure as a whole.
    stat = models.CharField(max_length=30, blank=True)
    label = models.CharField(max_length=120, blank=True)
    public = models.BooleanField(default=False)
    # What was asked: one of `characters.ledger.operations`. A line with none only shows a result.
    operation = models.CharField(max_length=20, blank=True)
    asked = models.IntegerField(default=0)
    terms = models.JSONField(default=dict)
    # For a late effect, such as that of an amended roll: the earlier entry at whose place it is replayed.
    place = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    # What fitted when the line was written.
    before = models.IntegerField(default=0)
    after = models.IntegerField(default=0)
    before_text = models.TextField(blank=True)
    after_text = models.TextField(blank=True)
    # What fitted in the latest replay, if that was different.
    replayed_before = models.IntegerField(null=True)
    replayed_after = models.IntegerField(null=True)
    # Set on the credit for an adventure, and on nothing else.
    adventure = models.ForeignKey(Adventure, models.CASCADE, null=True, related_name="credits")
    undone = models.BooleanField(default=False)

    objects = ChangeQuerySet.as_manager()

    class Meta:
        app_label = "characters"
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
        if not self.stat:
            return self.operation
        definition = self.definition
        if self.operation == self.KEPT:
            return f"{self.label} stays as it was {'chosen' if definition.words else 'typed in'} since"
        if definition.is_text:
            return f"{self.label}: {' → '.join(each or 'none' for each in self.shown_texts)}"
        if definition.words:
            return f"{self.label}: {definition.words[self.after]}"
        if self.is_cut_short:
            return f"{self.movement} (of {abs(self.asked)} asked, {abs(self.fitted[1] - self.fitted[0])} fitted)"
        return self.movement

    @property
    def standing(self) -> str:
        """What it came to."""
        return str(self) if self.definition.words else f"{self.label} {self.after}"

    @property
    def shown_texts(self) -> list[str]:
        return [self.model.shown_text(self.figure_id, self.stat, each) for each in (self.before_text, self.after_text)]

    @property
    def movement(self) -> str:
        """What a number did, without what was asked of it, which is as secret as the entry."""
        before, after = self.fitted
        return f"{self.label} {before} → {after}" if before != after else f"{self.label} stays {after}"

    @property
    def fitted(self) -> tuple[int, int]:
        """A late line whose result is on the card of its correction shows what it came to at its own place."""
        if self.place_id and not self.delta and self.replayed_before is not None and self.replayed_after is not None:
            return self.replayed_before, self.replayed_after
        return self.before, self.after

    @property
    def has_moved(self) -> bool:
        return (self.before, self.before_text) != (self.after, self.after_text)

    @property
    def came_to_nothing(self) -> bool:
        """It changed its number once, and does not since an earlier line was corrected."""
        return self.replayed_after is not None and self.replayed_before == self.replayed_after

    @property
    def is_cut_short(self) -> bool:
        return self.operation in (self.ADD, self.HURT) and self.asked != self.fitted[1] - self.fitted[0]

    @property
    def is_shown(self) -> bool:
        worth_reading = self.has_moved or len(set(self.fitted)) > 1 or self.is_cut_short or self.operation == self.KEPT
        return bool(worth_reading and self.stat and self.definition.shown)

    @property
    def model(self) -> type[Ledgered]:
        return apps.get_model(self.table)

    @property
    def definition(self) -> Stat:
        return self.model.stats[self.stat]

    @property
    def delta(self) -> int:
        return self.after - self.before
