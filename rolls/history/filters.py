"""Which rolls a viewer asks for. History, its totals, statistics and downloads share one query string."""

from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

import django_filters as filters
from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from campaign.feed.audiences import entries_for
from campaign.feed.models import Entry
from campaign.forms import DateField
from campaign.models import Adventure, Figure
from campaign.seats.models import Seat
from campaign.text import fold, pattern_for
from rolls.history.session_names import SessionNames
from rolls.history.sides import with_sides
from rolls.kinds import ROLL_KINDS
from rolls.models import PASSED, Outcome
from rolls.presenters import rolls_for

MAX_SEARCH = 100
MOST_TESTED = 200
SEARCHED = ("text", "figure__name", "author__name", "roll__notation", "roll__cost")
# These are found by an index. Any other filter may have to read the whole campaign, and runs as a long job.
INDEXED = {"session", "character"}
FAILED = (Outcome.NEAR_MISS, Outcome.FAILURE, Outcome.FUMBLE)
OUTCOME_GROUPS = {"passed": PASSED, "failed": FAILED}
OUTCOMES = [("passed", "Any success"), ("failed", "Any failure"), *Outcome.choices, ("void", "Void")]
NOT_ON_OFFER = {"invalid_choice": "That choice is not on offer. Pick another."}


class RowFilter(filters.ModelChoiceFilter):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(to_field_name="key", empty_label="Any", error_messages=NOT_ON_OFFER, **kwargs)


class DayFilter(filters.Filter):
    field_class = DateField

    def __init__(self, **kwargs: Any) -> None:
        # At the very ends of the calendar, a change of time zone overflows.
        limits = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2999, 12, 31))]
        super().__init__(method="by_day", validators=limits, **kwargs)


@dataclass
class Chip:
    """A filter in force, and the query string without it."""

    text: str
    without: str


class Selection(filters.FilterSet):
    """Filters entries and not rolls, so that a page can be read in order from one of the feed's indexes."""

    q = filters.CharFilter(label="Search", method="by_words", max_length=MAX_SEARCH)
    session = RowFilter(label="Session")
    adventure = RowFilter(field_name="session__adventure")
    character = RowFilter(label="Character", field_name="figure")
    player = RowFilter(label="Player", field_name="author")
    tested = filters.CharFilter(label="What was tested", field_name="roll__tested", widget=forms.Select)
    outcome = filters.ChoiceFilter(label="Outcome", method="by_outcome", choices=OUTCOMES, empty_label="Any")
    kind = filters.ChoiceFilter(
        label="Kind of roll",
        field_name="roll__kind",
        choices=lambda: [(kind.name, kind.title) for kind in ROLL_KINDS.values()],
        empty_label="Any",
    )
    since = DayFilter(label="From")
    until = DayFilter(label="To")

    def __init__(self, seat: Seat, query: QueryDict) -> None:
        super().__init__(query, entries_for(seat).filter(kind="roll"))
        self.seat, campaign = seat, seat.campaign
        self.session_names = SessionNames(campaign)
        self._has_rolled = Q(Exists(self.queryset.filter(figure=OuterRef("pk"))))
        known = Q() if seat.is_master else self._has_rolled | Q(player__isnull=False)
        offered = {
            "session": campaign.sessions.reverse(),
            "adventure": Adventure.objects.public().filter(campaign=campaign).reverse(),
            "character": campaign.figures.filter(known),
            "player": campaign.seats.all(),
        }
        for name, rows in offered.items():
            self.filters[name].extra["queryset"] = rows
        self.filters["adventure"].label = campaign.game.adventure.capitalize()

    def by_words(self, entries: QuerySet[Entry], name: str, text: str) -> QuerySet[Entry]:
        searched = Concat(*(part for field in SEARCHED for part in (field, Value(" "))), output_field=TextField())
        words = (Q(searched__regex=pattern_for(word)) for word in set(fold(text).split()))
        return entries.alias(searched=searched).filter(*words)

    def by_outcome(self, entries: QuerySet[Entry], name: str, outcome: str) -> QuerySet[Entry]:
        if outcome == "void":
            return entries.filter(struck=True)
        matching = rolls_for(self.seat).filter(shown_outcome__in=OUTCOME_GROUPS.get(outcome, [outcome]))
        return entries.filter(Exists(matching.filter(pk=OuterRef("pk"))), struck=False)

    def by_day(self, entries: QuerySet[Entry], name: str, day: date) -> QuerySet[Entry]:
        """A roll made after midnight still belongs to its session's day."""
        lookup, edge = ("gte", time.min) if name == "since" else ("lte", time.max)
        moment = datetime.combine(day, edge, self.seat.campaign.zone)
        return entries.filter(Q(**{f"session__date__{lookup}": day}) | Q(session=None, **{f"at__{lookup}": moment}))

    @property
    def entries(self) -> QuerySet[Entry]:
        """Nothing, if a filter makes no sense: dropping it would pass off other rolls as the answer."""
        return self.qs if self.is_valid() else self.queryset.none()

    @property
    def figure(self) -> Figure | None:
        return self.form.cleaned_data["character"] if self.is_valid() else None

    @property
    def rolls(self) -> QuerySet[Any]:
        rolls = with_sides(rolls_for(self.seat), self.figure)
        return rolls.filter(entry__in=self.entries) if self.asked else rolls

    @property
    def subject(self) -> str:
        """Whose tests the figures count."""
        return str(self.figure or "The party")

    @property
    def asked(self) -> dict[str, str]:
        return {name: self.data[name] for name in self.filters if self.data.get(name)}

    @property
    def is_biased(self) -> bool:
        """Rolls that were picked by how they went say nothing about luck, or about the dice."""
        return "outcome" in self.asked

    @property
    def query(self) -> str:
        return f"?{urlencode(self.asked)}" if self.asked else ""

    @property
    def history_path(self) -> str:
        return reverse("history" if self.asked.keys() <= INDEXED else "history_search", args=[self.seat.campaign.key])

    @property
    def chips(self) -> list[Chip]:
        return [
            Chip(self._describe(name), urlencode({key: value for key, value in self.asked.items() if key != name}))
            for name in self.asked
        ]

    def _describe(self, name: str) -> str:
        field = self.form[name]
        if field.errors:
            return str(field.label)
        value = self.form.cleaned_data[name]
        if name in ("outcome", "kind"):
            return dict(field.field.choices)[value]
        if name == "session":
            return self.session_names.name(value)
        if isinstance(value, date):
            return f"{field.label} {value.day} {value:%b %Y}"
        return {"q": f"“{value}”", "player": f"Rolled by {value}"}.get(name, str(value))

    def offer_what_was_rolled(self) -> None:
        """Fill the lists that take a reading of the whole campaign."""
        rolls, fields = rolls_for(self.seat), self.form.fields
        commonest = rolls.values_list("tested").annotate(times=Count("*")).order_by("-times", "tested")[:MOST_TESTED]
        tested = {name for name, _ in commonest} | {self.asked.get("tested", "")}
        kinds = set(rolls.values_list("kind", flat=True).distinct()) | {self.asked.get("kind")}
        figures = fields["character"].queryset.filter(self._has_rolled | Q(key=self.asked.get("character", "")))
        choices = {
            "session": [(each.key, self.session_names.name(each)) for each in fields["session"].queryset],
            "tested": [(name, name) for name in sorted(tested, key=fold) if name],
            "kind": [(kind.name, kind.title) for kind in ROLL_KINDS.values() if kind.name in kinds],
            "character": [(each.key, each.name) for each in sorted(figures, key=lambda each: not each.player_id)],
        }
        for name, offered in choices.items():
            fields[name].widget.choices = [("", "Any"), *offered]
